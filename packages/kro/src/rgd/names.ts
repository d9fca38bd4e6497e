import { TrivetError } from '@trivet/core';
import { regularPlural } from '@trivet/core/kubernetes';
import type { Recipe } from '@trivet/core/tracing';

/**
 * kro inflects a kind with a dictionary of English: `Index` becomes `indices`, and `Redis` stays `redis`. A kind that
 * has none of these endings gets its regular plural.
 */
const IRREGULAR_ENDINGS = `[afiouxz] [^s]s ^.{0,2}s ^.?sh [iq]u?y ^y fe ae um erion glion drion xicon menon taxon hedron aircraft bison deer
  fish moose police salmon sheep shrimp swine trout child children oxen foot feet goose geese man men [lm]ouse
  ^[dl]ice [mr]ice tooth teeth ^die person people equipment information money`;
const MAY_BE_IRREGULAR = new RegExp(`(?:${IRREGULAR_ENDINGS.split(/\s+/).join('|')})$`);

/** The plural that kro gives a kind, where that is certain. */
export const kroPluralOf = (kind: string): string | undefined =>
  MAY_BE_IRREGULAR.test(kind.toLowerCase()) ? undefined : regularPlural(kind);

/** An RGD has one version, which can never change. */
export function checkVersions({ definition, site }: Recipe): void {
  const [first] = definition.formerVersions ?? [];
  if (first === undefined) return;
  const problem = 'kro cannot honour formerVersions: it serves one version of a kind, and never changes it.';
  const fix = `Take formerVersions out and stay on ${first}, or use another back end.`;
  throw new TrivetError('unsupported', problem, { fix, site });
}

/** An RGD has no field for a kind's names, so only those that kro chooses by itself can be honoured. */
export function checkNames({ definition, site }: Recipe): void {
  const cannotHonour = (field: string, why: string): never => {
    const fix = `Take names.${field} out, or use another back end.`;
    throw new TrivetError('unsupported', `kro cannot honour names.${field}: ${why}.`, { fix, site });
  };
  const { kind, names = {} } = definition;
  for (const field of ['shortNames', 'categories'] as const) {
    if (names[field]?.length) cannotHonour(field, 'the CRD that it makes has none');
  }
  const isKrosOwn = names.plural === kroPluralOf(kind);
  if (names.plural !== undefined && !isKrosOwn) cannotHonour('plural', `it chooses the plural of ${kind} by itself`);
}
