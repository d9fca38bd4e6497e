export { generateBuiltInKinds } from './built-in.js';
export { generateKinds, isGenerated } from './custom.js';
export type { GeneratedFiles } from './kind.js';
export { type Definition, isDefinition } from './read-definition.js';
