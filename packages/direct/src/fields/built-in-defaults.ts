// What the server fills in on built-in kinds. Their schemas tell only a little of it.
import { isDeepStrictEqual } from 'node:util';
import type { KubeObject, TypeRef } from '@trivet/client';
import type { Path } from '@trivet/core';
import { isKind } from '@trivet/core/kubernetes';
import { withValue } from './paths.js';

/** By the last two fields of their paths: those inside atomic values and immutable fields, and a few common ones. */
const DEFAULTS = new Map<string, unknown>([
  ['type', 'Opaque'],
  ['containers.resources', {}],
  ['initContainers.resources', {}],
  ['fieldRef.apiVersion', 'v1'],
  ['metadata.creationTimestamp', null],
  ['onPodConditions.status', 'True'],
  ['ports.name', ''],
  ['ports.protocol', 'TCP'],
  ['resourceFieldRef.divisor', '0'],
  ['roleRef.apiGroup', 'rbac.authorization.k8s.io'],
  ['rules.scope', '*'],
  ['serviceAccountToken.expirationSeconds', 3600],
  ['spec.completionMode', 'NonIndexed'],
  ['spec.completions', 1],
  ['spec.dnsPolicy', 'ClusterFirst'],
  ['spec.podManagementPolicy', 'OrderedReady'],
  ['spec.replicas', 1],
  ['spec.restartPolicy', 'Always'],
  ['spec.securityContext', {}],
  ['spec.sessionAffinity', 'None'],
  ['spec.terminationGracePeriodSeconds', 30],
  ['spec.type', 'ClusterIP'],
  ['spec.volumeMode', 'Filesystem'],
  ['subjects.apiGroup', 'rbac.authorization.k8s.io'],
  ['volumeClaimTemplates.apiVersion', 'v1'],
  ['volumeClaimTemplates.kind', 'PersistentVolumeClaim'],
  ['volumeClaimTemplates.status', { phase: 'Pending' }],
]);

const TEXT_MAPS = ['annotations', 'binaryData', 'data', 'labels', 'matchLabels', 'nodeSelector'];

function endOf(path: Path): string {
  const fields = path.filter((key) => typeof key === 'string');
  return fields.slice(-2).join('.');
}

export const isDefault = (value: unknown, path: Path): boolean => isDeepStrictEqual(value, DEFAULTS.get(endOf(path)));

/** The server gives a Namespace its name as a label, also when an apply has taken all its labels away. */
export function withNameLabel(object: KubeObject): KubeObject {
  if (!isKind(object, 'Namespace')) return object;
  return withValue(object, ['metadata', 'labels', 'kubernetes.io/metadata.name'], object.metadata.name);
}

/** A Service keeps its address when a manifest stops naming it. */
export const isAllocated = (type: TypeRef, path: Path): boolean =>
  isKind(type, 'Service') && endOf(path) === 'spec.clusterIP';

/** An empty one is not stored. An empty struct, such as `emptyDir: {}`, is. */
export const isTextMap = (path: Path): boolean => TEXT_MAPS.includes(String(path.at(-1)));
