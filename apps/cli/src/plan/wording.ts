// What the text and the Markdown of a plan both say.
import type { Objection } from '@trivet/core/backend';
import type { InstancePlan, Outcome, Plan, PlanGroup } from '@trivet/fleet';
import { type Line, linesOfEntry, tallyOf } from '../direct/diff-lines.js';
import { oneLine, tally } from '../direct/style.js';
import { withFlags } from '../frame/option-flags.js';

const MOST_NAMES = 30;

const FATES: Record<Outcome, string> = {
  breaks: 'would break',
  deletes: 'would lose objects',
  unknown: 'cannot be planned',
  changes: 'would change',
  unchanged: 'unchanged',
};

const nameOf = ({ name, namespace }: InstancePlan): string => (namespace ? `${namespace}/${name}` : name);

const counted = (count: number): string => `${count} ${count === 1 ? 'instance' : 'instances'}`;

/** Such as `3 instances on kro would change: 1 to create, 2 to update`. */
export function headingOf({ backend, outcome, instances }: PlanGroup): string {
  const objects = tallyOf(instances[0]?.entries ?? []);
  const each = instances.length > 1 ? ' in each' : '';
  return `${counted(instances.length)} on ${backend} ${FATES[outcome]}${objects && `: ${objects}${each}`}`;
}

export function namesIn({ instances }: PlanGroup): string {
  const names = instances.slice(0, MOST_NAMES).map(nameOf).join(', ');
  return instances.length > MOST_NAMES ? `${names} and ${instances.length - MOST_NAMES} more` : names;
}

export function linesOfObjection({ problem, fix, options }: Objection): Line[] {
  const texts = `${problem}\n${fix}`.split('\n');
  return texts.map((text) => ({ sign: '!', text: oneLine(withFlags(text, options)) }));
}

/** The blocks that describe a group, by its first instance. */
export function blocksOf({ instances }: PlanGroup): Line[][] {
  const [first] = instances;
  if (!first) return [];
  const { problems, notes, entries } = first;
  const example = instances.length > 1 && entries.length > 0 ? [`As in ${nameOf(first)}:`] : [];
  const remarks = [...notes, ...example].map((text): Line => ({ sign: '#', text: oneLine(text) }));
  const preface = [...problems.flatMap(linesOfObjection), ...remarks];
  return [...(preface.length > 0 ? [preface] : []), ...entries.map(linesOfEntry)];
}

export function summaryOf({ kind, groups, problems }: Plan): string {
  const fates = groups.flatMap(({ outcome, instances }) => instances.map(() => FATES[outcome]));
  const ofInstances = fates.length > 0 ? `of ${counted(fates.length)}, ${tally(fates)}` : 'no instances';
  return `Plan for ${kind}: ${ofInstances}.${problems.length > 0 ? ' The definition would be refused.' : ''}`;
}
