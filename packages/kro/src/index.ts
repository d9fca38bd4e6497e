export { backend, type DefinitionOptions } from './backend.js';
export type { KroResource } from './rgd/resource.js';
export { emitFile, type Rgd, type RgdOptions, toInstance, toRgd } from './to-rgd.js';
