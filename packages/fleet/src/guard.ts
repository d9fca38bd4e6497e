// Stops a change to a definition that would cost its live instances data, or stop them, before anything is written.
import { type Composition, TrivetError } from '@trivet/core';
import type { Backend, Installation, Objection } from '@trivet/core/backend';
import { holdingOf } from '@trivet/core/kubernetes';
import type { ConflictOptions, DiffEntry, Direct, WaitOptions } from '@trivet/direct';
import { firstOf, groupBy } from '@trivet/direct/reading';
import { installationDelivery } from './delivery.js';
import { findKind } from './live.js';
import { deletes, nameOf } from './plan/grouping.js';
import { plan } from './plan/plan.js';
import type { InstancePlan, Plan, PlanEntry } from './plan/types.js';

const MOST_NAMES = 10;
const MOST_REASONS = 10;

/** These come of the schema alone, so they also hit an instance for which other code runs. */
const OF_SCHEMA = ['lost-field', 'lost-version', 'wrong-scope', 'invalid-spec'];

export interface GuardOptions extends WaitOptions, Pick<ConflictOptions, 'foreign'> {
  /** An instance that is about to get a new spec. That its old one would stop it does not count. */
  readonly redeployed?: { readonly name: string; readonly namespace?: string | undefined } | undefined;
}

interface Reason extends Pick<Objection, 'problem' | 'fix'> {
  /** The instance that it is about. */
  readonly instance?: string;
}

/** Whoever takes over a definition means to keep all that it has made. */
function reasonsIn(entry: PlanEntry, isAdopting: boolean): Reason[] {
  const { id, object, successor, refusal } = entry;
  const [problem, ...advice] = refusal?.split('\n') ?? [];
  if (problem) return [{ problem, fix: advice.join(' ') }];
  if (!object || !deletes(entry)) return [];
  const holdsData = holdingOf(object) !== undefined;
  if (!holdsData && !isAdopting) return [];

  const fate = successor ? `replaced by ${successor.name}, of the resource ${id}` : `deleted, as there is no ${id}`;
  const loss = holdsData ? ', and all that it holds would be lost' : '';
  const fix = 'To keep an object, declare it under its former id, or with its present name as metadata.name.';
  return [{ problem: `${object.kind} ${object.name} would be ${fate}${loss}.`, fix }];
}

function reasonsOf(instance: InstancePlan, { redeployed }: GuardOptions, isAdopting: boolean): Reason[] {
  const name = nameOf(instance);
  const isRedeployed = redeployed !== undefined && nameOf(redeployed) === name;
  const counts = ({ code }: Objection): boolean => {
    if (isRedeployed) return OF_SCHEMA.includes(code) && code !== 'invalid-spec';
    return !instance.isDetached || OF_SCHEMA.includes(code);
  };
  const ofObjects = instance.isDetached ? [] : instance.entries.flatMap((entry) => reasonsIn(entry, isAdopting));
  return [...instance.problems.filter(counts), ...ofObjects].map((reason) => ({ ...reason, instance: name }));
}

function refusalOf(kind: string, reasons: readonly Reason[]): TrivetError {
  const groups = [...groupBy(reasons, ({ problem }) => problem)];
  const shown = groups.slice(0, MOST_REASONS);
  const lines = shown.map(([problem, alike]) => {
    const names = alike.flatMap(({ instance }) => instance ?? []);
    const whom = names.length > 0 ? `${firstOf(names, MOST_NAMES)}: ` : '';
    return `  ${whom}${problem.replaceAll('\n', '\n  ')}`;
  });
  if (groups.length > shown.length) lines.push(`  and ${groups.length - shown.length} more, which a plan lists`);
  const fixes = new Set(shown.map(([, [first]]) => first?.fix));
  const lastResort = 'To go ahead, and lose or stop what is listed, use `allowBreakingChanges`.';
  const problem = `This would break the live API ${kind}. Nothing was changed.\n${lines.join('\n')}`;
  const fix = [...fixes, lastResort].join('\n');
  return new TrivetError('breaking-change', problem, { fix, options: ['allowBreakingChanges'], source: undefined });
}

/** Nothing tells whether an object of any other kind stands for data, as a cloud database does. So it is only named. */
function warnOfDeletions({ groups }: Plan, { onEvent }: GuardOptions): void {
  const following = groups.flatMap(({ instances }) => instances).filter(({ isDetached }) => !isDetached);
  const going = following.flatMap(({ entries }) => entries.filter(deletes));
  const names = going.flatMap(({ object }) => (object ? `${object.kind} ${nameOf(object)}` : []));
  if (names.length === 0) return;
  onEvent?.({ type: 'warning', message: `This deletes or replaces ${firstOf(names, MOST_NAMES)}.` });
}

/** The entries of the diffs of those installations that would change. */
async function changesOf(
  cluster: Direct,
  installations: readonly Installation[],
  { signal, timeoutMs, foreign }: GuardOptions,
): Promise<DiffEntry[]> {
  const diffs = installations.map((installation) => {
    const { composition, ...instance } = installationDelivery(cluster.client, installation);
    return cluster.diff(composition, { ...instance, signal, timeoutMs, foreign });
  });
  return (await Promise.all(diffs)).flatMap(({ changed, entries }) => (changed ? entries : []));
}

/** Throws `breaking-change`, or gives the plan of each kind that these installations would change. */
export async function guard(
  cluster: Direct,
  backend: Backend,
  installations: readonly Installation[],
  options: GuardOptions,
): Promise<Plan[]> {
  const { signal, timeoutMs, foreign } = options;
  const guarded: [Installation, Composition][] = [];
  for (const installation of installations) {
    const { composition, allowBreakingChanges } = installation;
    if (!composition || allowBreakingChanges || !backend.controller?.reconciler) continue;
    const isLive = await findKind(cluster.client.with({ signal }), composition.definition);
    if (isLive) guarded.push([installation, composition]);
  }
  // An instance that is broken already must not hold up each deploy of another, which changes nothing for it.
  const changes = guarded.length > 0 ? await changesOf(cluster, installations, options) : [];
  if (changes.length === 0) return [];
  const isAdopting = foreign === 'adopt' && changes.some(({ action }) => action === 'adopt');

  const plans: Plan[] = [];
  for (const [installation, composition] of guarded) {
    const scope = { allNamespaces: true, installation, signal, timeoutMs };
    const foreseen = await plan(cluster, backend, composition, scope).catch(explainForbidden);
    const instances = foreseen.groups.flatMap((group) => group.instances);
    const ofInstances = instances.flatMap((instance) => reasonsOf(instance, options, isAdopting));
    const reasons = [...ofInstances, ...foreseen.problems];
    if (reasons.length > 0) throw refusalOf(foreseen.kind, reasons);
    plans.push(foreseen);
  }
  for (const foreseen of plans) warnOfDeletions(foreseen, options);
  return plans;
}

function explainForbidden(error: unknown): never {
  if (!(error instanceof TrivetError) || error.code !== 'forbidden') throw error;
  const problem = `The live instances cannot be checked against the new definition: ${error.problem}`;
  const fix = 'Ask for the right to read them and their objects. `allowBreakingChanges` installs it unchecked.';
  throw new TrivetError('forbidden', problem, { fix, options: ['allowBreakingChanges'], source: undefined });
}
