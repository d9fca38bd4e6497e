import type { InstanceRecord, Member, StatusValues } from '../state/format.js';
import type { Rollout } from './rollout.js';

/** What is to be brought about: a composition, or a stored revision. The rest of the engine cannot tell which. */
export interface Plan {
  readonly composition: InstanceRecord['composition'];
  /** Each node with those that must be done first. */
  readonly graph: ReadonlyMap<string, readonly string[]>;
  /** The objects whose names are known before anything runs. */
  readonly expected: readonly Member[];
  readonly statusFrom?: string | undefined;
  /** Does one node's work. Its dependencies are done. */
  run(node: string, rollout: Rollout): Promise<void>;
  status(): StatusValues;
}
