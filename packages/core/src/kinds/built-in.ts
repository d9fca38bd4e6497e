import { groupOf } from '../identity.js';

/** Kubernetes' own groups that have a dot, without their ending `.k8s.io`. */
const DOTTED_GROUPS = new Set(
  `admissionregistration apiextensions apiregistration authentication authorization certificates coordination discovery
  events flowcontrol.apiserver internal.apiserver networking node rbac.authorization resource scheduling storage
  storagemigration`.split(/\s+/),
);

/** Whether Kubernetes itself serves this API. The group of a custom resource always has a dot. */
export function isBuiltIn(apiVersion: string): boolean {
  const group = groupOf(apiVersion);
  if (!group.includes('.')) return true;
  return group.endsWith('.k8s.io') && DOTTED_GROUPS.has(group.slice(0, -'.k8s.io'.length));
}
