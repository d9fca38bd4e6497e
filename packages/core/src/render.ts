import { formatPath, type JsonObject, valueAt } from '@trivet/tracking';
import { createEvaluator } from './evaluate/evaluator.js';
import type { Member, Wait, World } from './evaluate/types.js';
import { groupKind, identityKey, identityOf } from './identity.js';
import type { Instance, Manifest } from './model.js';
import type { Composition } from './recipe.js';
import { trace } from './trace/trace.js';

/** Live objects: a list, matched by kind, namespace and name (or labels), or an object keyed by id. */
export type Observed = readonly object[] | Readonly<Record<string, object | undefined>>;

export interface RenderOptions extends Instance {
  /**
   * What is in the cluster. With it, a resource is also held back by what it merely depends on.
   * Without it, only unresolved values hold one back.
   */
  readonly observed?: Observed | undefined;
}

export interface Blocked {
  readonly id: string;
  readonly waits: readonly Wait[];
}

export interface Rendered {
  /** The objects that are fully known, each after those that it depends on. */
  readonly objects: Manifest[];
  /** The same objects by id. */
  readonly resources: Record<string, Manifest>;
  readonly blocked: Blocked[];
  readonly status: JsonObject;
  /** Set if a deploy may give other objects: what charts assumed about the cluster, made up, or left to hooks. */
  readonly notes?: readonly string[];
}

/** A wait as a phrase, such as `svc.spec.clusterIP (does not exist yet)`. */
export function describeWait({ source, path, reason }: Wait): string {
  return `${formatPath(path ?? [], source)} (${reason})`;
}

function lookUp(observed: Observed, members: ReadonlyMap<string, Member>): World['observe'] {
  if (!Array.isArray(observed)) return ({ id }) => valueAt(observed, [id]) as JsonObject | undefined;
  const objects = observed as readonly Manifest[];
  const byIdentity = new Map(objects.map((object) => [identityKey(identityOf(object)), object]));
  return ({ id, identity }) => {
    if (identity) return byIdentity.get(identityKey(identity));
    const member = members.get(id);
    if (member?.state !== 'resolved' || member.declaration.role !== 'external') return undefined;
    const { namespace, labels = {} } = member.manifest.metadata;
    return objects.filter(
      ({ metadata, ...type }) =>
        groupKind(type) === groupKind(member.manifest) &&
        (namespace === undefined || metadata.namespace === namespace) &&
        Object.entries(labels).every(([key, value]) => metadata.labels?.[key] === value),
    );
  };
}

/**
 * Evaluates a composition without a cluster. It is pure: a generated Secret is blocked until it is observed.
 *
 * @example
 * ```ts
 * import { type Composition, render } from '@trivet/core';
 *
 * export const objectsOf = (app: Composition) => render(app, { name: 'shop', spec: { image: 'shop:1.4' } }).objects;
 * ```
 */
export function render(composition: Composition, { observed, ...instance }: RenderOptions): Rendered {
  const graph = trace(composition, instance);
  const members = new Map<string, Member>();
  const evaluator = createEvaluator(graph, { observe: lookUp(observed ?? {}, members), ignoreOrder: !observed });
  const resources: [string, Manifest][] = [];
  const blocked: Blocked[] = [];
  for (const declaration of graph.declarations.values()) {
    for (const member of evaluator.members(declaration)) {
      members.set(member.id, member);
      if (declaration.role !== 'resource') continue;
      if (member.state === 'resolved') resources.push([member.id, member.manifest]);
      if (member.state === 'blocked') blocked.push({ id: member.id, waits: member.waits });
    }
  }
  const objects = resources.map(([, manifest]) => manifest);
  const rendered = { objects, resources: Object.fromEntries(resources), blocked, status: evaluator.status() };
  return graph.notes?.length ? { ...rendered, notes: graph.notes } : rendered;
}
