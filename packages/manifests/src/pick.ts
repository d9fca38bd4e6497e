import { type Handle, type Kind, metadataOf, TrivetError } from '@trivet/core';
import { suggest } from '@trivet/core/data';
import { groupKind, groupOf } from '@trivet/core/kubernetes';
import { isPending } from '@trivet/core/tracing';
import { type ManifestSet, shortId } from './declare.js';

const entriesOf = (set: ManifestSet, { info }: Kind<never, unknown>): [id: string, handle: unknown][] =>
  Object.entries(set).filter(([, handle]) => groupKind(metadataOf(handle)) === groupKind(info));

/**
 * The handles of one kind in a set, typed by that kind's factory.
 *
 * @example
 * ```ts
 * import { deployment } from '@trivet/kinds';
 * import { manifests, pickAll } from '@trivet/manifests';
 *
 * export const workloads = () => pickAll(manifests('shop', './k8s'), deployment);
 * ```
 */
export function pickAll<Live>(set: ManifestSet, kind: Kind<never, Live>): Handle<Live>[] {
  return entriesOf(set, kind).map(([, handle]) => handle as Handle<Live>);
}

/**
 * The handle of one object in a set, typed by its kind's factory. Refuses a name that is not there.
 *
 * @param namespace Needed only where the files have that name in several namespaces.
 *
 * @example
 * ```ts
 * import { service } from '@trivet/kinds';
 * import { manifests, pick } from '@trivet/manifests';
 *
 * export const address = () => pick(manifests('shop', './k8s'), service, 'frontend').spec.clusterIP;
 * ```
 */
export function pick<Live>(set: ManifestSet, kind: Kind<never, Live>, name: string, namespace?: string): Handle<Live> {
  const id = shortId(kind.info.kind, name);
  // What a `when` with a Pending condition returns cannot be listed.
  const handles: Readonly<Record<string, unknown>> = set;
  if (isPending(set)) return handles[id] as Handle<Live>;
  const ids = entriesOf(set, kind).map(([each]) => each);
  const group = groupOf(kind.info.apiVersion);
  const spellings = [`${id}@${namespace}@${group}`, `${id}@${namespace}`, `${id}@${group}`, id];
  const found = spellings.find((spelling) => ids.includes(spelling));
  if (found) return handles[found] as Handle<Live>;

  const names = ids.map((each) => each.slice(kind.info.kind.length + 1));
  const problem = `These manifests have no ${kind.info.kind} "${name}"${namespace ? ` in ${namespace}` : ''}.`;
  const several = names.filter((each) => each.startsWith(`${name}@`));
  const fix = several.length > 0 ? `Give the namespace of one of: ${several.join(', ')}.` : suggest(name, names);
  throw new TrivetError('unknown-object', problem, { fix: names.length > 0 ? fix : 'They have none of that kind.' });
}
