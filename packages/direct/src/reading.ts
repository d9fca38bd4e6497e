// What `@trivet/fleet` builds its plans and its status on. Nothing here writes, or needs the right to.
export { Reader } from './cluster/reader.js';
export { servedSchemaOf } from './cluster/served-schema.js';
export { allSettledOrThrow, createLimit } from './concurrency.js';
export { firstOf, masked } from './errors.js';
export { groupBy } from './group-by.js';
export { definedBy } from './kinds.js';
export { assess } from './operations/assess.js';
export { foreseeDeploy, foreseeReconcile } from './operations/foresee.js';
