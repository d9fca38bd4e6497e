import { singleton } from '@trivet/tracking';
import { groupKind, groupOf } from './identity.js';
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

const defined = singleton('kinds.v1', () => new Map<string, KindInfo>());

export function registerKind(info: KindInfo): void {
  defined.set(`${info.apiVersion} ${info.kind}`, info);
}

/** What a typed factory that has been imported says of this kind. */
export const definedKind = (type: Pick<KindInfo, 'apiVersion' | 'kind'>): KindInfo | undefined =>
  defined.get(`${type.apiVersion} ${type.kind}`);

/** Whether objects of a kind live in a namespace, as far as can be told without a cluster. */
export function isNamespaced(type: Pick<KindInfo, 'apiVersion' | 'kind'>): boolean | undefined {
  return isBuiltIn(type.apiVersion) ? !CLUSTER_SCOPED.has(type.kind) : definedKind(type)?.namespaced;
}

export const isSecretKind = (type: Pick<KindInfo, 'apiVersion' | 'kind'>): boolean =>
  type.kind === 'Secret' && groupKind(type) === 'Secret';
