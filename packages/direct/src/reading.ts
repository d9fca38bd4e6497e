// What `@trivet/fleet` builds its plans and its status on. Nothing here writes, or needs the right to.
export { Reader } from './cluster/reader.js';
export { servedSchemaOf } from './cluster/served-schema.js';
export { allSettledOrThrow, createLimit, sleep } from './concurrency.js';
export { bullets, failure, firstOf, masked } from './errors.js';
export { groupBy } from './group-by.js';
export { describe, FIELD_MANAGER, keyOf } from './identity.js';
export { definedBy } from './kinds.js';
export { assess } from './operations/assess.js';
export { foreseeDeploy, foreseeReconcile } from './operations/foresee.js';
