// Which values are secret, and hiding them.
export { textsIn } from './secrets/declared.js';
export { maskedError } from './secrets/masked-error.js';
export { type SpecSecrets, specSecretsOf } from './secrets/of-instance.js';
export { secretsOfSpec } from './secrets/spec-fields.js';
