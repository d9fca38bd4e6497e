import type { Definition } from '@trivet/core';
import { groupOf } from '@trivet/core/backend';

export function pluralOf(kind: string): string {
  const word = kind.toLowerCase();
  if (/(s|x|z|ch|sh)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}

/** Such as `webapps.example.com`: the name of the XRD and of the Composition. */
export const definitionName = ({ apiVersion, kind }: Definition): string => `${pluralOf(kind)}.${groupOf(apiVersion)}`;
