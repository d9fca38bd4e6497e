export { type ManifestSet, type PlainObject, plainObject, type SetOptions } from './declare.js';
export { embedManifests } from './embed.js';
export { helmChart } from './helm/chart.js';
export type { ChartOptions } from './helm/options.js';
export { kustomize } from './kustomize/kustomize.js';
export { findManifestFiles, manifests } from './manifests.js';
export { pick, pickAll } from './pick.js';
export * from './yaml/index.js';
