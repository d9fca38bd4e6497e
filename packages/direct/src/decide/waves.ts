import { type KubeObject, refOf } from '@trivet/client';
import { groupKind, isBuiltIn } from '@trivet/core/kubernetes';
import { groupBy } from '../group-by.js';
import { keyOf } from '../identity.js';
import { definedKind, definesKind, isNamespace } from '../kinds.js';
import type { RecordedMember } from '../state/format.js';
import { isContainer } from './removal.js';

const WAVES = [
  'own kinds',
  'custom kinds',
  'custom definitions',
  'webhooks',
  'aggregated roles',
  'built-in kinds',
  'CRDs',
  'namespaces',
] as const;

const CALLED_BY_SERVER = /WebhookConfiguration\.admissionregistration\.k8s\.io$|^APIService\.apiregistration\.k8s\.io$/;

/**
 * Groups members in the order of deleting them. Dependencies seldom say which operator clears an object's finalizers.
 * So custom resources go first, those of the instance's own CRDs before the rest, each with whatever depends on it.
 * Webhooks go before the pods that answer for them, or they would refuse all that they guard, deletions included.
 * An aggregated ClusterRole goes before its parts: its controller, on seeing a part go, may otherwise apply it anew.
 * What holds other objects goes last.
 */
export function deletionWaves(
  members: readonly RecordedMember[],
  live: readonly KubeObject[],
  dependents: ReadonlyMap<string, readonly string[]>,
): RecordedMember[][] {
  const ownKinds = new Set(live.filter(definesKind).map(definedKind));
  const aggregated = new Set(live.filter((object) => object.aggregationRule).map((role) => keyOf(refOf(role))));
  const contents = members.filter((member) => !isContainer(member));

  const nodesWithDependents = (test: (member: RecordedMember) => boolean): Set<string> => {
    const nodes = new Set(contents.filter(test).map(({ node }) => node));
    for (const node of nodes) {
      for (const dependent of dependents.get(node) ?? []) nodes.add(dependent);
    }
    return nodes;
  };
  const ofOwnKinds = nodesWithDependents((member) => ownKinds.has(groupKind(member)));
  const ofCustomKinds = nodesWithDependents((member) => !isBuiltIn(member.apiVersion));
  const ofWebhooks = nodesWithDependents((member) => CALLED_BY_SERVER.test(groupKind(member)));
  const ofAggregated = nodesWithDependents((member) => aggregated.has(keyOf(member)));

  const waveOf = (member: RecordedMember): (typeof WAVES)[number] => {
    if (isNamespace(member)) return 'namespaces';
    // kro and Crossplane must still be running to clear the finalizers of their definitions.
    if (definesKind(member)) return isBuiltIn(member.apiVersion) ? 'CRDs' : 'custom definitions';
    if (ofOwnKinds.has(member.node)) return 'own kinds';
    if (ofCustomKinds.has(member.node)) return 'custom kinds';
    if (ofWebhooks.has(member.node)) return 'webhooks';
    return ofAggregated.has(member.node) ? 'aggregated roles' : 'built-in kinds';
  };
  const byWave = groupBy(members, waveOf);
  return WAVES.map((wave) => byWave.get(wave) ?? []).filter((wave) => wave.length > 0);
}
