export { type InstallOptions, install } from './install.js';
export { type MoveOptions, move } from './move/move.js';
export type { PlanOptions } from './plan/options.js';
export { plan } from './plan/plan.js';
export type { InstancePlan, Outcome, Plan, PlanEntry, PlanGroup } from './plan/types.js';
export { type RolledOut, type RolloutOptions, rollout } from './rollout/rollout.js';
export { type InstanceStatus, statusOf } from './status.js';
export { deployVia, diffVia, type ViaOptions } from './via.js';
