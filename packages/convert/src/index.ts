export type { Conversion } from './conversion.js';
export { convert } from './convert.js';
export type { Source } from './read.js';
