export type { BundleOptions } from './load/build.js';
export { bundle, compileModule, type LoadOptions, loadComposition, loadModule } from './load/load.js';
export type { Relocation } from './load/relocate.js';
