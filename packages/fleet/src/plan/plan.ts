import type { Composition, Manifest } from '@trivet/core';
import type { Backend } from '@trivet/core/backend';
import type { Direct } from '@trivet/direct';
import { masked } from '@trivet/direct/reading';
import { requireController } from '../inspect.js';
import { type LiveKind, readKind, unlessForbidden } from '../live.js';
import { planControlled } from './controller.js';
import { planDirect } from './direct.js';
import { groupsOf, worstFirst } from './grouping.js';
import type { PlanOptions, Scoped } from './options.js';
import type { Findings, Plan } from './types.js';

/**
 * What this code would do to every live instance of its kind, whoever applied it. It writes nothing and makes no dry
 * run, so the right to read is enough. Given several back ends, it plans for those that have instances.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { connect } from '@trivet/direct';
 * import { plan } from '@trivet/fleet';
 * import { backend as kro } from '@trivet/kro';
 *
 * export async function isHarmless(app: Composition) {
 *   const { groups } = await plan(await connect(), kro, app, { allNamespaces: true });
 *   return groups.every(({ outcome }) => outcome === 'changes' || outcome === 'unchanged');
 * }
 * ```
 */
export async function plan(
  cluster: Direct,
  via: Backend | readonly Backend[],
  composition: Composition,
  { allNamespaces, ...options }: PlanOptions = {},
): Promise<Plan> {
  const namespace = allNamespaces ? undefined : (options.namespace ?? cluster.namespace);
  const found = await findAll(cluster, via, composition, { ...options, namespace }).catch((error: unknown) => {
    throw masked(error, String);
  });
  const groups = [...found].flatMap(([name, { instances }]) => groupsOf(name, instances)).sort(worstFirst);
  const problems = [...found.values()].flatMap((findings) => findings.problems);
  const changed = problems.length > 0 || groups.some(({ outcome }) => outcome !== 'unchanged');
  const { apiVersion, kind } = composition.definition;
  return { apiVersion, kind, changed, problems, groups };
}

/** By the name of the back end. */
async function findAll(
  cluster: Direct,
  via: Backend | readonly Backend[],
  composition: Composition,
  options: Scoped,
): Promise<Map<string, Findings>> {
  const client = cluster.client.with({ signal: options.signal });
  const backends = [via].flat();
  const controlled = backends.filter(({ controller }) => controller);
  const isChosen = 'name' in via;
  if (isChosen) await requireController(client, via);

  const found = new Map<string, Findings>();
  const live = controlled.length > 0 ? await readKind(client, composition.definition, options.namespace) : undefined;
  if (live) {
    const owner = isChosen ? via : controlled.find((backend) => hasClaimed(backend, live));
    if (owner) found.set(owner.name, await planControlled(cluster, owner, composition, live, options));
    await warnOfOthers(cluster, live, owner, options);
  }
  for (const backend of backends.filter(({ controller }) => !controller)) {
    found.set(backend.name, await planDirect(cluster, backend, composition, options));
  }
  return found;
}

const hasClaimed = ({ controller }: Backend, { instances }: LiveKind): boolean =>
  instances.some((instance) => controller?.reconciler?.claims(instance as Manifest));

/** A definition serves the whole cluster, so a plan must not look complete when it is not. */
async function warnOfOthers(
  { client }: Direct,
  live: LiveKind,
  owner: Backend | undefined,
  { namespace, signal, onEvent }: Scoped,
): Promise<void> {
  const warn = (message: string, option: string): void => onEvent?.({ type: 'warning', message, options: [option] });
  const { kind } = live.type;
  if (!owner && live.instances.length > 0) {
    warn(`No controller has taken on the custom resources of the kind ${kind}. Name theirs with \`via\`.`, 'via');
  }
  if (namespace === undefined || !live.isNamespaced) return;
  const all = await client.with({ signal }).list(live.type, { metadataOnly: true }).catch(unlessForbidden);
  const others = all?.items.filter(({ metadata }) => metadata.namespace !== namespace).length;
  if (!others) return;
  const message = `A new definition of ${kind} also reaches ${others} in other namespaces. See them with \`allNamespaces\`.`;
  warn(message, 'allNamespaces');
}
