import type { Identity } from './model.js';

export const groupOf = (apiVersion: string): string => apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0));

export interface Typed {
  readonly apiVersion: string;
  readonly kind: string;
}

/** `Deployment.apps`, or `Secret` in the core group. */
export function groupKind({ apiVersion, kind }: Typed): string {
  const group = groupOf(apiVersion);
  return group ? `${kind}.${group}` : kind;
}

/** Turns a table whose keys are as {@link groupKind} gives them into a lookup, which builds no such key. */
export function byKind<Value>(table: Readonly<Record<string, Value>>): (type: Typed) => Value | undefined {
  const kinds = new Map<string, Map<string, Value>>();
  for (const [name, value] of Object.entries(table)) {
    const [kind = '', ...group] = name.split('.');
    kinds.set(kind, (kinds.get(kind) ?? new Map()).set(group.join('.'), value));
  }
  return ({ apiVersion, kind }) => kinds.get(kind)?.get(groupOf(apiVersion));
}

export const isKind = (type: Typed, kind: string, group = ''): boolean =>
  type.kind === kind && groupOf(type.apiVersion) === group;

export function identityOf(object: Typed & { metadata: { name: string; namespace?: string | undefined } }): Identity {
  const { name, namespace } = object.metadata;
  return { group: groupOf(object.apiVersion), kind: object.kind, namespace, name };
}

/** Equal exactly when two identities are. */
export const identityKey = ({ group, kind, namespace = '', name }: Identity): string =>
  `${group}/${kind}/${namespace}/${name}`;

/** One step of an id path, as it stands in an id. */
export const encodeStep = (step: string): string =>
  step.includes('/') || step.includes('%') ? step.replaceAll('%', '%25').replaceAll('/', '%2F') : step;
