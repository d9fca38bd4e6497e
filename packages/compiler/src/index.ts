export { bundle, type LoadOptions, loadComposition, loadModule } from './load/load.js';
