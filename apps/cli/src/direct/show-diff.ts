import { withSortedKeys } from '@trivet/core/data';
import type { Diff, DiffEntry } from '@trivet/direct';
import { toYaml } from '@trivet/manifests/yaml';
import { withFlags } from '../frame/option-flags.js';
import { diffLines, hunksOf } from './line-diff.js';
import { type Colour, named, oneLine, type Paint, tally } from './style.js';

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

const COLOURS = { '+': 'green', '-': 'red', ' ': 'dim' } as const;

/** The server and an author put the same fields in different orders. */
const linesOf = (side: DiffEntry['before']): string[] =>
  side ? toYaml(withSortedKeys(side)).split('\n').slice(0, -1) : [];

function hunks({ before, after }: DiffEntry, paint: Paint): string[] {
  return hunksOf(diffLines(linesOf(before), linesOf(after))).flatMap((lines, index) => [
    ...(index > 0 ? [paint('dim', '    ...')] : []),
    ...lines.map(({ sign, text }) => paint(COLOURS[sign], `  ${sign} ${oneLine(text)}`)),
  ]);
}

export function showDiff({ entries }: Diff, paint: Paint): string {
  const blocks = entries
    .filter(({ action }) => action !== 'unchanged')
    .map((entry) => {
      const [mark, colour] = LOOKS[entry.action];
      const shown = (text: string): string => oneLine(withFlags(text, entry.options));
      const remarks = [entry.drift && 'drift: changed in the cluster since the last deploy', entry.note];
      const heading = [`${mark} ${entry.action} ${entry.id}`, named(entry.object)].filter(Boolean).join('  ');
      return [
        paint('bold', paint(colour, oneLine(heading))),
        ...remarks.flatMap((text) => (text ? `  # ${shown(text)}` : [])),
        ...(entry.refusal?.split('\n') ?? []).map((text) => paint('red', `  ! ${shown(text)}`)),
        ...hunks(entry, paint),
        '',
      ].join('\n');
    });
  return [...blocks, `Plan: ${tally(entries.map(({ action }) => LOOKS[action][2])) || 'no objects'}.\n`].join('\n');
}
