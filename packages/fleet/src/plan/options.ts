import type { Installation } from '@trivet/core/backend';
import type { ConflictOptions, WaitOptions } from '@trivet/direct';

/** The options of a deploy count for direct instances only. `timeoutMs` is for each instance. */
export interface PlanOptions extends WaitOptions, ConflictOptions {
  /** Defaults to the context's. */
  readonly namespace?: string | undefined;
  readonly allNamespaces?: boolean | undefined;
  /** What would be installed for a controller. By default its back end's definitions, without options. */
  readonly installation?: Installation | undefined;
}

/** With `namespace` settled: absent means all. */
export type Scoped = Omit<PlanOptions, 'allNamespaces'>;
