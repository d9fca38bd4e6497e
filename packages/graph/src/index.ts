export { type Diagram, toDot, toMermaid } from './diagram.js';
export { CycleError, type Dependencies, order, reverse } from './order.js';
export { type Outcome, type ScheduleOptions, schedule } from './schedule.js';
