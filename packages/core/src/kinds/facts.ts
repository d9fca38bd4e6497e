// What can be told of a kind without a cluster: by the table, or else by a factory that was imported for it.
import type { Path } from '@trivet/tracking';
import { isKind, type Typed } from '../identity.js';
import { importedKind } from './imported.js';
import type { Holding } from './row.js';
import { rowOf } from './table.js';

/** Whether objects of a kind live in a namespace. A kind that nothing describes is taken to. */
export function isNamespaced(type: Typed): boolean {
  if (rowOf(type).scope === 'Cluster') return false;
  return importedKind(type)?.namespaced ?? true;
}

/** The regular English plural of a kind, in lower case. */
export function regularPlural(kind: string): string {
  const word = kind.toLowerCase();
  if (/(s|x|z|ch|sh)$/.test(word)) return `${word}es`;
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return `${word}s`;
}

/** The name of a kind's objects in URLs and in RBAC rules. */
export function pluralOf(type: Typed & { readonly plural?: string | undefined }): string {
  return type.plural ?? rowOf(type).plural ?? importedKind(type)?.plural ?? regularPlural(type.kind);
}

/** What would be lost with an object of this kind, if anything besides itself. */
export const holdingOf = (type: Typed): Holding | undefined => rowOf(type).holds;

/** Where objects of this kind have a pod's spec, if they have one. */
export const podSpecPath = (type: Typed): Path | undefined => rowOf(type).pod;

export const isSecretKind = (type: Typed): boolean => isKind(type, 'Secret');
