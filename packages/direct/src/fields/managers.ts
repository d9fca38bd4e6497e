// Who the managers in an object's `managedFields` are. They name themselves, so only well-known names tell anything.
import type { KubeObject, ManagedFields } from '@trivet/client';
import { type FieldSet, isLeaf } from '@trivet/core/kubernetes';
import { FIELD_MANAGER } from '../identity.js';
import { sharedWith } from './owners.js';

/** Programs through which a person edits an object. */
const HAND_TOOLS = /^(kubectl|oc$|k9s|dashboard$|headlamp|lens|node-fetch$|Mozilla)/i;

/** Programs that write an object whole. Controllers, and edits of single fields, are not among them. */
const DEPLOY_TOOLS =
  /^(kubectl(-client-side-apply|-create|-replace|-last-applied)?|before-first-apply|helm|kapp|argocd(-application)?-controller|(helm|kustomize)-controller|Terraform|terraform-provider-.*|pulumi-.*)$/;

/** Holds `spec.replicas` on objects whose count an earlier version of Trivet gave up to an autoscaler. */
export const HANDOVER_MANAGER = 'trivet-handover';

export const isHandTool = (manager: string): boolean => HAND_TOOLS.test(manager);

/** Our own patch, which an apply was meant to follow. */
export const isOurPatch = ({ manager, operation }: ManagedFields): boolean =>
  manager === FIELD_MANAGER && operation === 'Update';

/** Whether a set has any field besides the keys of list items, which everybody has who adds something to an item. */
function hasValues(set: FieldSet, keys: readonly string[] = []): boolean {
  return Object.entries(set).some(([step, below]) => {
    if (step === '.' || keys.includes(step.slice(2))) return false;
    return isLeaf(below) || hasValues(below, step.startsWith('k:') ? Object.keys(JSON.parse(step.slice(2))) : []);
  });
}

/** An applier that declares some of the same content was deploying this object, whatever it calls itself. */
function appliesTheSame(entry: ManagedFields, manifest: KubeObject): boolean {
  if (entry.operation !== 'Apply' || !entry.fieldsV1) return false;
  const { apiVersion, kind, metadata, ...content } = manifest;
  const compared = Object.keys(content).length > 0 ? content : manifest;
  return hasValues(sharedWith(compared, { entry, set: entry.fieldsV1 }) ?? {});
}

/** The managers whose fields become ours with this write, so that those which `manifest` lacks are removed. */
export function predecessorsOf(live: KubeObject, manifest: KubeObject, isAdopted: boolean): ManagedFields[] {
  return (live.metadata.managedFields ?? []).filter((entry) => {
    if (entry.manager === FIELD_MANAGER) return isOurPatch(entry);
    if (!isAdopted || entry.subresource) return false;
    return DEPLOY_TOOLS.test(entry.manager) || appliesTheSame(entry, manifest);
  });
}

/**
 * Kubernetes puts an account called `default` in every namespace. Until somebody sets something on it, it is nobody's.
 */
export function isUnclaimedDefault({ apiVersion, kind, metadata }: KubeObject): boolean {
  const isDefaultAccount = apiVersion === 'v1' && kind === 'ServiceAccount' && metadata.name === 'default';
  return isDefaultAccount && !metadata.labels && !metadata.managedFields?.length;
}
