import { singleton } from '@trivet/tracking';
import { groupOf, isKind, type Typed } from './identity.js';
import type { KindInfo } from './model.js';

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

const BUILT_IN_GROUPS = words(`admissionregistration apiextensions apiregistration authentication authorization
  certificates coordination discovery events flowcontrol.apiserver internal.apiserver networking node
  rbac.authorization resource scheduling storage storagemigration`);

const CLUSTER_SCOPED = words(`APIService CertificateSigningRequest ClusterRole ClusterRoleBinding ClusterTrustBundle
  ComponentStatus CSIDriver CSINode CustomResourceDefinition DeviceClass FlowSchema IngressClass IPAddress
  MutatingAdmissionPolicy MutatingAdmissionPolicyBinding MutatingWebhookConfiguration Namespace Node PersistentVolume
  PriorityClass PriorityLevelConfiguration ResourceSlice RuntimeClass ServiceCIDR StorageClass
  ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration VolumeAttachment
  VolumeAttributesClass`);

/** Whether Kubernetes itself serves this API. The group of a custom resource always has a dot. */
export function isBuiltIn(apiVersion: string): boolean {
  const group = groupOf(apiVersion);
  return !group.includes('.') || (group.endsWith('.k8s.io') && BUILT_IN_GROUPS.has(group.slice(0, -'.k8s.io'.length)));
}

/** By kind, and then by apiVersion. */
const defined = singleton('kinds.v1', () => new Map<string, Map<string, KindInfo>>());

export function registerKind(info: KindInfo): void {
  defined.set(info.kind, (defined.get(info.kind) ?? new Map()).set(info.apiVersion, info));
}

/** What a typed factory that has been imported says of this kind. */
export const definedKind = (type: Typed): KindInfo | undefined => defined.get(type.kind)?.get(type.apiVersion);

/** Whether objects of a kind live in a namespace, as far as can be told without a cluster. */
export function isNamespaced(type: Typed): boolean | undefined {
  return isBuiltIn(type.apiVersion) ? !CLUSTER_SCOPED.has(type.kind) : definedKind(type)?.namespaced;
}

export const isSecretKind = (type: Typed): boolean => isKind(type, 'Secret');
