// Which values are secret, and hiding them.
export { secretFields, textsIn, textsOfSecrets } from './secrets/declared.js';
export { maskedError } from './secrets/masked-error.js';
export { fieldsOfSpec, type SpecField, secretsOfSpec } from './secrets/spec-fields.js';
