// One entry of a diff or a plan as lines, for a terminal and for Markdown alike.
import { withSortedKeys } from '@trivet/core/data';
import type { DiffEntry } from '@trivet/direct';
import type { PlanEntry } from '@trivet/fleet';
import { toYaml } from '@trivet/manifests/yaml';
import { withFlags } from '../frame/option-flags.js';
import { diffLines, hunksOf } from './line-diff.js';
import { type Colour, named, oneLine, tally } from './style.js';

export interface Line {
  /** Below a heading: `+`, `-` or a space for a line of YAML, `#` for a remark, and `!` for a refusal. */
  readonly sign: string;
  readonly text: string;
  /** Only the heading of an entry has one. */
  readonly colour?: Colour;
}

const LOOKS: Record<DiffEntry['action'], readonly [mark: string, colour: Colour, total: string]> = {
  create: ['+', 'green', 'to create'],
  update: ['~', 'yellow', 'to update'],
  adopt: ['~', 'yellow', 'to adopt'],
  replace: ['±', 'red', 'to replace'],
  prune: ['-', 'red', 'to prune'],
  run: ['>', 'cyan', 'to run'],
  unknown: ['?', 'cyan', 'known after deploy'],
  leave: ['!', 'yellow', 'to leave'],
  skip: ['!', 'yellow', 'to skip'],
  unchanged: ['=', 'dim', 'unchanged'],
};

/** Such as `1 to create, 2 unchanged`. */
export const tallyOf = (entries: readonly DiffEntry[]): string => tally(entries.map(({ action }) => LOOKS[action][2]));

/** The server and an author put the same fields in different orders. */
const yamlOf = (side: DiffEntry['before']): string[] =>
  side ? toYaml(withSortedKeys(side)).split('\n').slice(0, -1) : [];

function hunks({ before, after }: DiffEntry): Line[] {
  return hunksOf(diffLines(yamlOf(before), yamlOf(after))).flatMap((lines, index) => [
    ...(index > 0 ? [{ sign: ' ', text: '...' }] : []),
    ...lines.map(({ sign, text }) => ({ sign, text: oneLine(text) })),
  ]);
}

export function linesOfEntry(entry: PlanEntry): Line[] {
  const { id, action, object, successor, drift, note, refusal, options } = entry;
  const [sign, colour] = LOOKS[action];
  const shown = (text: string): string => oneLine(withFlags(text, options));
  const names = [object, successor].filter(Boolean).map(named).join(' → ');
  const remarks = [drift && 'drift: changed in the cluster since the last deploy', note];
  return [
    { sign, colour, text: oneLine([`${action} ${id}`, names].filter(Boolean).join('  ')) },
    ...remarks.flatMap((text) => (text ? { sign: '#', text: shown(text) } : [])),
    ...(refusal?.split('\n') ?? []).map((text) => ({ sign: '!', text: shown(text) })),
    // The old object has the server's defaults and the new one has none yet, so their difference would be mostly noise.
    ...(successor ? [] : hunks(entry)),
  ];
}
