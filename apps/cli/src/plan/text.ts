import type { Outcome, Plan, PlanGroup } from '@trivet/fleet';
import { showLines } from '../direct/show-diff.js';
import type { Colour, Paint } from '../direct/style.js';
import { blocksOf, headingOf, linesOfObjection, namesIn, summaryOf } from './wording.js';

const COLOURS: Record<Outcome, Colour> = {
  breaks: 'red',
  deletes: 'red',
  unknown: 'cyan',
  changes: 'yellow',
  unchanged: 'dim',
};

function showGroup(group: PlanGroup, paint: Paint): string {
  const heading = paint('bold', paint(COLOURS[group.outcome], headingOf(group)));
  const blocks = blocksOf(group).map((lines) => showLines(lines, paint));
  return [`${heading}\n  ${namesIn(group)}\n`, ...blocks].join('\n');
}

export function planAsText(plan: Plan, paint: Paint): string {
  const problems = plan.problems.map((problem) => showLines(linesOfObjection(problem), paint));
  const groups = plan.groups.map((group) => showGroup(group, paint));
  return [...problems, ...groups, `${summaryOf(plan)}\n`].join('\n');
}
