import { type Manifest, metadataOf, TrivetError } from '@trivet/core';
import type { Installation, ResolvedMember } from '@trivet/core/backend';
import { holdingOf, isProtected } from '@trivet/core/kubernetes';
import { OF_INSTANCE, readinessFor } from '@trivet/core/readiness';
import type { Examined } from '../check/examine.js';
import type { Findings } from '../check/findings.js';
import type { Item } from './model.js';

/**
 * Whether deleting it would take more than itself. A direct deploy looks inside first, or needs an option. A GitOps tool
 * does neither, so it is never allowed to.
 */
const holdsSomething = (manifest: Manifest): boolean => holdingOf(manifest) !== undefined;

/** An object that no composition declares. */
export function plainItem(manifest: Manifest, instance: string): Item {
  const marks = { isOfBackend: false, isKept: holdsSomething(manifest), isReplaceable: false, shared: false };
  return { manifest, origin: { instance }, readiness: readinessFor(manifest), ...marks, after: [] };
}

function itemOf({ id, manifest, declaration }: ResolvedMember, instance: string): Item {
  const metadata = metadataOf(declaration);
  const { readiness, keep, options } = metadata;
  const shared = options.shared === 'if-needed' ? 'if-needed' : options.shared === true;
  const mustStay = keep || isProtected(manifest) || shared !== false;
  return {
    manifest,
    origin: { instance, id, source: () => metadata.source },
    readiness,
    isOfBackend: false,
    isKept: mustStay || holdsSomething(manifest),
    isReplaceable: options.replaceable === true && !mustStay,
    shared,
    after: [],
  };
}

/** An instance's own objects, linked as its graph says, or else its custom resource. */
export function itemsOf({ instance, graph, members, customResource }: Examined): Item[] {
  if (customResource) return [{ ...plainItem(customResource, instance.id), readiness: OF_INSTANCE, isOfBackend: true }];

  const byDeclaration = new Map<string, Item[]>();
  for (const member of members.filter((each) => each.state === 'resolved')) {
    const { id } = member.declaration;
    byDeclaration.set(id, [...(byDeclaration.get(id) ?? []), itemOf(member, instance.id)]);
  }
  for (const [id, items] of byDeclaration) {
    for (const { source, cause } of graph.edgesOf(id)) {
      if (cause !== 'dependsOn' && cause !== 'namespace' && cause !== 'definition') continue;
      const links = (byDeclaration.get(source) ?? []).map((item) => ({ item, cause }));
      for (const item of items) item.after.push(...links);
    }
  }
  return [...byDeclaration.values()].flat();
}

export function itemsOfInstallation({ objects }: Installation, instance: string): Item[] {
  const byId = new Map<string, Item>();
  for (const { id, manifest, after = [] } of objects) {
    const earlier = after.flatMap((each) => byId.get(each) ?? []);
    const links = earlier.map((item) => ({ item, cause: 'dependsOn' as const }));
    byId.set(id, { ...plainItem(manifest, instance), isOfBackend: true, after: links });
  }
  return [...byId.values()];
}

/** Adds the finding that a tool cannot honour something about this item. */
export function refuseItem(findings: Findings, { origin }: Item, problem: string, fix: string): void {
  const { instance, id, source } = origin;
  findings.add(instance, new TrivetError('unsupported', problem, { fix, id, source: source?.() }));
}

export function withAnnotations(manifest: Manifest, added: Readonly<Record<string, string>>): Manifest {
  if (Object.keys(added).length === 0) return manifest;
  const annotations = { ...manifest.metadata.annotations, ...added };
  return { ...manifest, metadata: { ...manifest.metadata, annotations } };
}
