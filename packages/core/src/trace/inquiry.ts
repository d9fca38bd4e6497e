// A body runs to its end without waiting, so it cannot ask a cluster anything. Instead it names a question. If the
// answer is not there yet the run ends, the back end finds the answer, and the body runs again.

import type { Manifest } from '../model.js';
import type { MadeUp } from '../release.js';

/** Objects of one kind: in all namespaces or in one, and all of them or the one with this name. */
export interface Query {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace?: string | undefined;
  readonly name?: string | undefined;
}

export interface Capabilities {
  /** Such as `v1.34.3`. */
  readonly kubeVersion: string;
  /** Such as `apps/v1` and `apps/v1/Deployment`. */
  readonly apiVersions: readonly string[];
}

/** What an instance remembers of a chart's release. */
export interface KnownRelease {
  /** By this instance, or by Helm. */
  readonly isInstalled: boolean;
  readonly madeUp: MadeUp;
}

/** The cluster that an instance is traced for. It can only be read. */
export interface ClusterView {
  /** Finds nothing for a kind that the cluster lacks. */
  find(query: Query): Promise<Manifest[]>;
  /** With `groups`, only those API groups are listed. */
  capabilities(groups?: readonly string[]): Promise<Capabilities>;
  /** `id` is that of the scope which holds the chart's objects. */
  release(release: { readonly id: string; readonly name: string; readonly namespace: string }): Promise<KnownRelease>;
}

export interface Inquirer {
  /** What `find` gives, or throws. It is called once for each key. */
  ask<Answer>(key: string, find: (cluster: ClusterView) => Promise<Answer>): Answer;
}
