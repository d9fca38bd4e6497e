export { type FindToolOptions, findTool } from './binaries/find-tool.js';
export type { Tool } from './binaries/releases.js';
export { type ControlPlane, type ControlPlaneOptions, startControlPlane } from './control-plane/control-plane.js';
export type { Access } from './control-plane/kubeconfig.js';
export type { PolicyRule, UserOptions } from './control-plane/users.js';
export { matchers, type SimulationMatchers } from './simulator/matchers.js';
export { type ResourceState, type Simulation, simulate } from './simulator/simulation.js';
export type { Pod, PodBehaviour } from './stand-ins/behaviour.js';
