// A plan for the instances of a controller, whoever applied them.
import type { KubeObject } from '@trivet/client';
import type { Composition, Definition, Manifest } from '@trivet/core';
import type { Backend, Objection, Reconciler } from '@trivet/core/backend';
import type { Direct } from '@trivet/direct';
import { foreseeReconcile } from '@trivet/direct/reading';
import { usualInstallation } from '../existing.js';
import { type LiveKind, objectsOf, readerFor, reconcilerOf } from '../live.js';
import { type Foresight, foresee, planEach } from './each-instance.js';
import { lostFields } from './lost-fields.js';
import type { Scoped } from './options.js';
import type { Findings } from './types.js';

/** The changes to a definition that a cluster cannot make to a kind that it has. They stop every instance. */
function impossibleChanges(reconciler: Reconciler, live: LiveKind, definition: Definition): Objection[] {
  const { apiVersion, kind, formerVersions = [], scope } = definition;
  const objections: Objection[] = [];
  const kept = [apiVersion.split('/')[1], ...formerVersions];
  const dropped = live.versions.filter((version) => !kept.includes(version));
  if (dropped.length > 0) {
    const problem = `${kind} is stored as ${dropped.join(' and ')}, which the new definition does not serve.`;
    objections.push({ code: 'lost-version', problem, fix: reconciler.fixForVersions(dropped) });
  }
  if (live.isNamespaced === (scope === 'Cluster')) {
    const problem = `${kind} is ${live.isNamespaced ? 'namespaced' : 'cluster-scoped'}, and that can never change.`;
    objections.push({ code: 'wrong-scope', problem, fix: 'Keep its scope, or choose another kind.' });
  }
  return objections;
}

export async function planControlled(
  cluster: Direct,
  backend: Backend,
  composition: Composition,
  live: LiveKind,
  { installation, signal, timeoutMs }: Scoped,
): Promise<Findings> {
  const { definition } = composition;
  const reconciler = reconcilerOf(backend);
  const { objects: emitted = [], allowBreakingChanges } =
    installation ?? (await usualInstallation(cluster.client.with({ signal }), backend, composition)) ?? {};
  const definitions = emitted.map(({ manifest }) => manifest);
  const objections = (!allowBreakingChanges && reconciler.objections?.(live, composition)) || [];
  const fatal = impossibleChanges(reconciler, live, definition);
  const remaining = live.instances.filter(({ metadata }) => !metadata.deletionTimestamp);
  const places = remaining.map(({ metadata }) => metadata);
  const reader = readerFor(cluster.client.with({ signal }), backend, places);

  const compare = async (instance: KubeObject): Promise<Foresight | undefined> => {
    if (fatal.length > 0) return undefined;
    const objects = await objectsOf(reader, backend, instance);
    return foresee(async (onEvent) => {
      const graph = reconciler.trace(composition, instance as Manifest, objects as Manifest[]);
      return foreseeReconcile(reader, { reconciler, instance, objects }, graph, { signal, timeoutMs, onEvent });
    });
  };

  const instances = await planEach(remaining, async (instance) => {
    const { name, namespace } = instance.metadata;
    const stored = instance as Manifest;
    const lost = lostFields(definition, live.schema, instance, reconciler.specOf(stored, definition));
    const detachment = reconciler.whyDetached?.(stored, definitions);
    const { entries = [], unchanged = 0, problems = [], notes = [] } = (await compare(instance)) ?? {};
    return {
      name,
      namespace,
      problems: [...fatal, ...lost, ...problems],
      entries,
      unchanged,
      notes: [detachment ?? reconciler.whyIdle(stored) ?? [], notes].flat(),
      isDetached: detachment === undefined ? undefined : true,
    };
  });
  return { problems: instances.length > 0 ? objections : [...fatal, ...objections], instances };
}
