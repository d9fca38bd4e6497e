import type { Path } from '@trivet/tracking';
import type { Rule } from '../readiness/rule.js';
import type { NameRule } from './names.js';
import type { Reference } from './references.js';

/**
 * What goes with an object when it is deleted: stored `data`, the `objects` in a namespace, or all `instances` of the
 * kind that it defines. What an object holds is created after it, and deleted before it.
 */
export type Holding = 'data' | 'objects' | 'instances';

export interface Row {
  readonly scope?: 'Cluster';
  readonly plural?: string;
  readonly name?: NameRule;
  readonly ready?: Rule;
  readonly holds?: Holding;
  /** Where it has a pod's spec. That brings references and quantities of its own. */
  readonly pod?: Path;
  /** What should exist before it does. */
  readonly follows?: readonly Reference[];
  /** The fields that hold quantities, as patterns for `fieldsAt`. */
  readonly quantities?: readonly string[];
  /** The fields that can never change, as such patterns, and the exceptions below them. */
  readonly immutable?: readonly string[];
  readonly mutable?: readonly string[];
}

export const CLUSTER = { scope: 'Cluster' } as const;
