export { parseComments, type YamlComment } from './comments.js';
export type { YamlDocument } from './construct.js';
export { type ParsedManifest, parseManifests, parseValues, parseYaml, readYamlFile } from './read.js';
export { toYaml, toYamlDocuments } from './write.js';
