import type { KubeObject, Selector } from '@trivet/client';
import type { JsonObject } from '@trivet/core';
import { groupKind } from '@trivet/core/kubernetes';
import { judge, type Readiness, readinessFor, type Verdict } from '@trivet/core/readiness';
import { groupBy } from '../group-by.js';
import { dig } from '../json.js';
import { isJob } from '../kinds.js';
import type { Session } from '../session.js';

export const verdictOf = (readiness: Readiness, live: KubeObject | undefined): Verdict =>
  judge(readiness, live as JsonObject | undefined);

/** Like {@link verdictOf}, with what the cluster's schema says of a kind that nothing else describes. */
export async function verdictOnCluster(
  session: Session,
  readiness: Readiness,
  live: KubeObject | undefined,
): Promise<Verdict> {
  const verdict = verdictOf(readiness, live);
  if (!live || !readiness.isGuess || verdict.state === 'ready') return verdict;
  await session.rules.learn(live);
  return verdictOf(session.rules.refine(readiness, live), live);
}

/** What pods and events say of an object that is not ready. */
export interface Findings {
  /** A pod that will not recover by itself. */
  readonly stuck: string | undefined;
  /** A pod that is not ready, or has ended badly, and why. */
  readonly lagging: string | undefined;
  readonly warnings: readonly string[];
}

/** The pods, ReplicaSets and Warning events of a namespace, by the UID of their owner or subject. */
export type Surroundings = ReadonlyMap<string, readonly KubeObject[]>;

export function selectorsFor(namespace = 'default'): Selector[] {
  return [
    { apiVersion: 'v1', kind: 'Pod', namespace },
    { apiVersion: 'apps/v1', kind: 'ReplicaSet', namespace },
    { apiVersion: 'v1', kind: 'Event', namespace, fieldSelector: 'type=Warning' },
  ];
}

export function index(objects: readonly KubeObject[]): Surroundings {
  return groupBy(objects, (object) =>
    String(dig(object, 'involvedObject', 'uid') ?? object.metadata.ownerReferences?.[0]?.uid),
  );
}

/** Reads a namespace once. What may not be read is left out: a diagnosis is a courtesy. */
export async function lookAround({ client }: Session, namespace: string | undefined): Promise<Surroundings> {
  const lists = await Promise.all(
    selectorsFor(namespace).map((selector) => client.list(selector).catch(() => undefined)),
  );
  return index(lists.flatMap((list) => list?.items ?? []));
}

const REVISION = 'deployment.kubernetes.io/revision';

/** The ReplicaSet and the pods of the workload's current template. The old pods may be the very thing being fixed. */
function currentParts(live: KubeObject, around: Surroundings): KubeObject[] {
  const below = ({ metadata }: KubeObject, kind: string): KubeObject[] =>
    (around.get(metadata.uid ?? '') ?? []).filter((part) => part.kind === kind && !part.metadata.deletionTimestamp);
  const labelled = (label: string, value: unknown): KubeObject[] =>
    below(live, 'Pod').filter(({ metadata }) => metadata.labels?.[label] === value);
  if (isJob(live)) return below(live, 'Pod');
  if (dig(live, 'status', 'observedGeneration') !== live.metadata.generation) return [];
  switch (groupKind(live)) {
    case 'Deployment.apps': {
      const sets = below(live, 'ReplicaSet').filter(
        ({ metadata }) => metadata.annotations?.[REVISION] === live.metadata.annotations?.[REVISION],
      );
      // Under Recreate, the revision is still the old one until the old pods have gone.
      return dig(live, 'status', 'updatedReplicas') ? [...sets, ...sets.flatMap((set) => below(set, 'Pod'))] : sets;
    }
    case 'StatefulSet.apps':
      return labelled('controller-revision-hash', dig(live, 'status', 'updateRevision'));
    case 'DaemonSet.apps':
      return labelled(
        'pod-template-generation',
        live.metadata.annotations?.['deprecated.daemonset.template.generation'],
      );
    case 'ReplicaSet.apps':
      return below(live, 'Pod');
    default:
      return [];
  }
}

function lastExit(pod: KubeObject): string {
  const containers = ['initContainerStatuses', 'containerStatuses'].flatMap((list) => dig(pod, 'status', list) ?? []);
  const exits = containers.flatMap((container) => {
    const exit = dig(container, 'state', 'terminated') ?? dig(container, 'lastState', 'terminated');
    if (!dig(exit, 'exitCode')) return [];
    const why = [dig(exit, 'reason'), dig(exit, 'message')].filter(Boolean).join(': ').trim();
    return ` (${dig(container, 'name')} exited with code ${dig(exit, 'exitCode')}${why && `, ${why}`})`;
  });
  return exits.join('');
}

/** How old an event about the object itself may be, and still be about this rollout. */
const RECENT_MS = 120_000;

function isRecent(event: KubeObject): boolean {
  const time = Date.parse(String(event.lastTimestamp ?? dig(event, 'series', 'lastObservedTime') ?? event.eventTime));
  return Number.isNaN(time) || Date.now() - time <= RECENT_MS;
}

export function examine(live: KubeObject, around: Surroundings): Findings {
  const parts = currentParts(live, around);
  const rule = readinessFor({ apiVersion: 'v1', kind: 'Pod' });
  const unready = parts.flatMap((pod) => {
    if (pod.kind !== 'Pod') return [];
    const { state, reason } = verdictOf(rule, pod);
    // A controller replaces a pod that has ended, and a Job has its own limit on retries.
    const retried = dig(pod, 'status', 'phase') === 'Failed' || (isJob(live) && reason.includes('CrashLoopBackOff'));
    const text = `pod ${pod.metadata.name}: ${reason}${lastExit(pod)}`;
    return state === 'ready' ? [] : { stuck: state === 'failed' && !retried, text };
  });
  const warnings = [live, ...parts].flatMap(({ kind, metadata }) =>
    (around.get(metadata.uid ?? '') ?? [])
      .filter((event) => event.kind === 'Event' && isRecent(event))
      .map((event) => `${kind} ${metadata.name}: ${event.reason}: ${event.message}`),
  );
  return {
    stuck: unready.find(({ stuck }) => stuck)?.text,
    lagging: unready[0]?.text,
    warnings: [...new Set(warnings)],
  };
}

/** The object's own verdict, completed by what its pods say. */
export function combine(verdict: Verdict, { stuck, lagging }: Findings): Verdict {
  if (verdict.state === 'ready') return verdict;
  const reason = [verdict.reason, stuck ?? lagging].filter(Boolean).join('; ');
  return { state: stuck ? 'failed' : verdict.state, reason };
}

/** Gives a function that judges an object as it is now, with what its pods say. It reads each namespace once. */
export function assessorFor(session: Session): (readiness: Readiness, live: KubeObject) => Promise<Verdict> {
  const byNamespace = new Map<string | undefined, Promise<Surroundings>>();
  return async (readiness, live) => {
    const verdict = await verdictOnCluster(session, readiness, live);
    if (verdict.state === 'ready') return verdict;
    const { namespace } = live.metadata;
    const around = byNamespace.get(namespace) ?? lookAround(session, namespace);
    byNamespace.set(namespace, around);
    return combine(verdict, examine(live, await around));
  };
}
