import type { Definition } from '@trivet/codegen';
import { didYouMean, valueAt } from '@trivet/core/data';
import { CliError } from '../frame/errors.js';

const MOST_LISTED = 12;

export const groupOf = ({ manifest }: Definition): string => String(valueAt(manifest, ['spec', 'group']));

const matches = (group: string, pattern: string): boolean =>
  pattern.startsWith('*') ? group.endsWith(pattern.slice(1)) : group === pattern;

/** Whether `--group` takes a group. Without that flag, all are wanted. */
export const isWanted = (group: string, patterns: readonly string[]): boolean =>
  patterns.length === 0 || patterns.some((pattern) => matches(group, pattern));

/** A provider has hundreds of groups. Those that hold the word, as `s3.aws.upbound.io` does `s3`, are the likely ones. */
function adviceFor(pattern: string, groups: readonly string[]): string {
  const word = pattern.replaceAll('*', '').toLowerCase();
  const related = groups.filter((group) => group.includes(word));
  const choices = related.length > 0 ? related : groups;
  const more = choices.length > MOST_LISTED ? ` and ${choices.length - MOST_LISTED} more` : '';
  const list = `Choose from: ${choices.slice(0, MOST_LISTED).join(', ')}${more}.`;
  const guess = related.length > 0 ? undefined : didYouMean(pattern, groups);
  if (!guess) return list;
  return more ? guess : `${guess} ${list}`;
}

/** Refuses a pattern that takes none of the groups. */
export function checkPatterns(patterns: readonly string[], found: readonly string[]): void {
  const groups = [...new Set(found)].sort();
  const unmatched = patterns.find((pattern) => !groups.some((group) => matches(group, pattern)));
  if (unmatched === undefined) return;
  throw new CliError('no-definitions', `No CRD or XRD has the group ${unmatched}.`, adviceFor(unmatched, groups));
}
