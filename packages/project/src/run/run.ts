// What deploy, diff and status share: the connections, the checks, and the order.
import type { ResolvedMember } from '@trivet/core/backend';
import { type ConnectOptions, connect, type Direct, type ProgressEvent, type WaitOptions } from '@trivet/direct';
import { schedule } from '@trivet/graph';
import { checkInstances } from '../check/check.js';
import type { Examined } from '../check/examine.js';
import { Findings, ProjectError } from '../check/findings.js';
import { breachesOf } from '../check/policies.js';
import { allNeedsOf, needsIn } from '../needs.js';
import type { ListedInstance, Project } from '../project.js';
import { type ProjectOptions, selectInstances } from '../select.js';

/** What became of one instance, which it names by its id. A skipped one was not started. */
export type Outcome<Result> = { readonly instance: string } & (
  | { readonly state: 'done'; readonly result: Result }
  | { readonly state: 'failed'; readonly error: unknown }
  | { readonly state: 'skipped'; readonly reason: string }
);

export interface RunOptions extends ProjectOptions, Omit<WaitOptions, 'onEvent'> {
  /** For every cluster. Its `context` is for the instances that name none. */
  readonly connection?: ConnectOptions | undefined;
  /** The events of all instances, each with the id of its own. */
  readonly onEvent?: ((event: ProgressEvent, instance: string) => void) | undefined;
}

type ConnectionFor = (instance: ListedInstance) => Promise<Direct>;

/** The instances of one context share a connection, and so what it has learnt of the cluster's kinds. */
export async function withConnections<Result>(
  { connection }: RunOptions,
  work: (connectionFor: ConnectionFor) => Promise<Result>,
): Promise<Result> {
  const opened = new Map<string | undefined, Promise<Direct>>();
  try {
    return await work(({ context = connection?.context }) => {
      const opening = opened.get(context) ?? connect({ ...connection, context });
      opened.set(context, opening);
      return opening;
    });
  } finally {
    for (const each of await Promise.allSettled(opened.values())) if (each.status === 'fulfilled') each.value.close();
  }
}

/** The options that tell the engine which instance is meant, and hold its objects to the policies. */
interface InstanceOptions extends WaitOptions {
  readonly name: string;
  readonly namespace: string;
  readonly spec: unknown;
  readonly vet: ((member: ResolvedMember) => void) | undefined;
}

function optionsFor(
  { policies }: Project,
  examined: Examined,
  { signal, timeoutMs, onEvent }: RunOptions,
): InstanceOptions {
  const { instance, namespace, spec, customResource } = examined;
  const vet = (member: ResolvedMember): void => {
    const breaches = breachesOf(policies, member, examined);
    if (breaches.length > 0) throw new ProjectError(breaches.map((error) => ({ instance: instance.id, error })));
  };
  return {
    name: instance.name,
    namespace,
    spec,
    signal,
    timeoutMs,
    onEvent: (event) => onEvent?.(event, instance.id),
    vet: policies.length > 0 && !customResource ? vet : undefined,
  };
}

/**
 * Checks the selected instances, and rejects if anything is wrong with any. Then it runs `task` for each, once those that
 * it needs are done. A failure stops only its dependents.
 */
export function runChecked<Result>(
  project: Project,
  options: RunOptions,
  task: (examined: Examined, cluster: Direct, options: InstanceOptions) => Promise<Result>,
): Promise<Outcome<Result>[]> {
  return withConnections(options, async (connectionFor) => {
    const findings = new Findings();
    const selected = selectInstances(project, options.select);
    const { examined } = await checkInstances(project, selected, { ...options, connectionFor }, findings);
    findings.throwIfAny();
    for (const { instance, message } of findings.notes) options.onEvent?.({ type: 'warning', message }, instance);

    const byId = new Map(examined.map((each) => [each.instance.id, each]));
    // What is not selected stays in the graph, so that an order which leads through it still holds.
    const run = async (id: string): Promise<Result | undefined> => {
      const each = byId.get(id);
      return each && task(each, await connectionFor(each.instance), optionsFor(project, each, options));
    };
    const ended = await schedule(needsIn(project), run, { keepGoing: true, signal: options.signal });

    return selected.map(({ id: instance }): Outcome<Result> => {
      const outcome = ended.get(instance);
      if (outcome?.state === 'done') return { instance, state: 'done', result: outcome.value as Result };
      if (outcome?.state === 'failed') return { instance, state: 'failed', error: outcome.error };
      const failed = [...allNeedsOf(project, instance)].filter((id) => ended.get(id)?.state === 'failed');
      const reason = failed.length > 0 ? `needs ${failed.join(' and ')}, which failed` : 'the run was stopped';
      return { instance, state: 'skipped', reason };
    });
  });
}
