export type { ManifestSet, SetOptions } from './declare.js';
export { embedManifests } from './embed.js';
export { type ChartOptions, helmChart } from './helm/chart.js';
export { kustomize } from './kustomize/kustomize.js';
export { findManifestFiles, manifests } from './manifests.js';
export { pick, pickAll } from './pick.js';
export * from './yaml/index.js';
