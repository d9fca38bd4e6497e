import type { Definition, Names } from '@trivet/core';
import { groupOf, regularPlural } from '@trivet/core/kubernetes';

/** The XRD's `spec.names`. Crossplane lets none of them change later. */
export function namesOf({ kind, names = {} }: Definition): Names & { kind: string; plural: string } {
  const { plural = regularPlural(kind), shortNames = [], categories = [] } = names;
  const optional = { ...(shortNames.length > 0 && { shortNames }), ...(categories.length > 0 && { categories }) };
  return { kind, plural, ...optional };
}

/** Such as `webapps.example.com`: the name of the XRD and of the Composition. */
export const definitionName = (definition: Definition): string =>
  `${namesOf(definition).plural}.${groupOf(definition.apiVersion)}`;

export const roleName = (xrdName: string): string => `trivet:crossplane:${xrdName}`;
