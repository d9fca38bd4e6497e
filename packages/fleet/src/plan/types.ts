import type { Objection } from '@trivet/core/backend';
import type { DiffEntry, ObjectRef } from '@trivet/direct';

/** What would happen to one object. */
export interface PlanEntry extends DiffEntry {
  /** The object that takes the place of this one, under another name. */
  readonly successor?: ObjectRef | undefined;
}

/** What would happen to one live instance. */
export interface InstancePlan {
  readonly name: string;
  /** Absent for a cluster-scoped one. */
  readonly namespace: string | undefined;
  /** Why it would lose a value of its spec, or stop. */
  readonly problems: readonly Objection[];
  /** The objects that would, or might, change. */
  readonly entries: readonly PlanEntry[];
  /** How many would not. */
  readonly unchanged: number;
  readonly notes: readonly string[];
  /** Nothing can be said of it, for the reason in `notes`. */
  readonly isUnknown?: boolean | undefined;
  /** Other code runs for it. The new schema reaches it, and `entries` apply only once it uses this code. */
  readonly isDetached?: boolean | undefined;
}

/** From worst to best. `deletes` includes replacements. */
export const OUTCOMES = ['breaks', 'deletes', 'unknown', 'changes', 'unchanged'] as const;

export type Outcome = (typeof OUTCOMES)[number];

/** Instances to which the same would happen, although names and values may differ. */
export interface PlanGroup {
  readonly backend: string;
  readonly outcome: Outcome;
  readonly instances: readonly InstancePlan[];
}

export interface Plan {
  readonly apiVersion: string;
  readonly kind: string;
  /** Whether anything would, or might, change or be refused. */
  readonly changed: boolean;
  /** What stands in the way of the new definition itself. */
  readonly problems: readonly Objection[];
  /** The worst first. */
  readonly groups: readonly PlanGroup[];
}

/** What one back end contributes to a plan. */
export interface Findings {
  readonly problems: readonly Objection[];
  readonly instances: readonly InstancePlan[];
}
