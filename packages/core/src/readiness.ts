// Readiness rules as data, and their verdicts on live objects.
export { readinessFor } from './kinds/readiness.js';
export { OF_INSTANCE } from './readiness/general.js';
export { judge } from './readiness/judge.js';
export { ITEM, type Operand, READY, type Readiness, type Test, type Verdict, waiting } from './readiness/rule.js';
