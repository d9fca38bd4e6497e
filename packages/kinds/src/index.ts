export * from './generated/kinds.js';
export type * from './generated/types.js';
export { autoscalerFor, ingressFor, serviceFor } from './shorthands/companions.js';
export { simpleCronJob, simpleDeployment, simpleJob, volumeClaim } from './shorthands/workloads.js';
