import type { Identity } from './model.js';

export const groupOf = (apiVersion: string): string => apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0));

interface Typed {
  readonly apiVersion: string;
  readonly kind: string;
}

/** `Deployment.apps`, or `Secret` in the core group. */
export function groupKind({ apiVersion, kind }: Typed): string {
  const group = groupOf(apiVersion);
  return group ? `${kind}.${group}` : kind;
}

export function identityOf(object: Typed & { metadata: { name: string; namespace?: string | undefined } }): Identity {
  const { name, namespace } = object.metadata;
  return { group: groupOf(object.apiVersion), kind: object.kind, namespace, name };
}

/** Equal exactly when two identities are. */
export const identityKey = ({ group, kind, namespace = '', name }: Identity): string =>
  `${group}/${kind}/${namespace}/${name}`;

/** One step of an id path, as it stands in an id. */
export const encodeStep = (step: string): string =>
  /[%/]/.test(step) ? step.replaceAll('%', '%25').replaceAll('/', '%2F') : step;
