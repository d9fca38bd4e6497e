import { type Manifest, metadataOf, TrivetError, uniqueName } from '@trivet/core';
import type { Graph } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import { groupKind, holdingOf, isBuiltIn } from '@trivet/core/kubernetes';
import { stamp } from './digest.js';
import type { Standing } from './resolve.js';

const API_VERSION = 'protection.crossplane.io/v1beta1';

/** Kubernetes itself deletes these after what is in them. */
function isContainer(object: Manifest): boolean {
  const holding = holdingOf(object);
  return isBuiltIn(object.apiVersion) && (holding === 'objects' || holding === 'instances');
}

/** A Usage for each dependency between two objects that exist. */
export function usagesFor(graph: Graph, standings: readonly Standing[]): Manifest[] {
  const present = new Map<string, { id: string; object: Manifest }[]>();
  for (const { member, existing } of standings) {
    if (!existing) continue;
    const members = present.get(member.declaration.id) ?? [];
    members.push({ id: member.id, object: existing.object });
    present.set(member.declaration.id, members);
  }

  const usages: Manifest[] = [];
  for (const [user, users] of present) {
    for (const source of resourcesBehind(graph, user)) {
      // Under one `each`, a member depends on its own sibling, not on those of the other items.
      const steps = source.split('/');
      const shared = user.split('/').findIndex((step, index) => step !== steps[index]);
      const scope = (id: string): string => id.split('/', shared < 0 ? undefined : shared).join('/');
      for (const of of present.get(source) ?? []) {
        if (isContainer(of.object)) continue;
        for (const by of users)
          if (scope(by.id) === scope(of.id)) usages.push(usage(graph, user, by.object, of.object));
      }
    }
  }
  return usages;
}

/** The resources that a declaration depends on, directly or through externals and extensions. */
function resourcesBehind(graph: Graph, id: string): Set<string> {
  const user = graph.declarations.get(id);
  const reached = new Set(user && metadataOf(user).dependencies);
  const isResource = (source: string): boolean => graph.declarations.get(source)?.role === 'resource';
  for (const source of reached) {
    if (!isResource(source)) for (const next of graph.dependencies.get(source) ?? []) reached.add(next);
  }
  return new Set([...reached].filter(isResource));
}

function usage(graph: Graph, id: string, by: Manifest, of: Manifest): Manifest {
  const [namespace, other] = [by.metadata.namespace, of.metadata.namespace];
  if (!namespace !== !other) {
    const problem = `A Usage cannot tie a namespaced object to a cluster-scoped one (${by.kind} to ${of.kind}).`;
    const site = graph.declarations.get(id)?.site;
    throw new TrivetError('unsupported', problem, { fix: 'Turn usages off, or take this dependency out.', id, site });
  }
  const name = uniqueName(by.metadata.name, 'uses', of.metadata.name, groupKind(by), groupKind(of), other ?? '');
  const refer = ({ apiVersion, kind, metadata }: Manifest, elsewhere = {}) => ({
    apiVersion,
    kind,
    resourceRef: { name: metadata.name, ...elsewhere },
  });
  return stamp({
    apiVersion: API_VERSION,
    kind: namespace ? 'Usage' : 'ClusterUsage',
    metadata: { name, ...(namespace && { namespace }) },
    spec: { of: refer(of, other === namespace ? {} : { namespace: other }), by: refer(by), replayDeletion: true },
  });
}

/** The kind and name at one end of a Usage, in the form of `endOf`. Nothing for any other object. */
export function usageEnd(object: Manifest, end: 'of' | 'by'): string | undefined {
  if (object.apiVersion !== API_VERSION) return undefined;
  return `${valueAt(object, ['spec', end, 'kind'])}/${valueAt(object, ['spec', end, 'resourceRef', 'name'])}`;
}

export const endOf = ({ kind, metadata }: Manifest): string => `${kind}/${metadata.name}`;
