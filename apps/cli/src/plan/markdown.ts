import type { Plan, PlanGroup } from '@trivet/fleet';
import { fitMarkdown, type Section } from '../direct/markdown.js';
import { blocksOf, headingOf, linesOfObjection, namesIn, summaryOf } from './wording.js';

function sectionOf(group: PlanGroup): Section {
  const isOpen = group.outcome === 'breaks' || group.outcome === 'deletes';
  return { heading: headingOf(group), text: namesIn(group), blocks: blocksOf(group), isOpen };
}

export function planAsMarkdown(plan: Plan): string {
  const refused = {
    heading: 'The definition would be refused',
    blocks: plan.problems.map(linesOfObjection),
    isOpen: true,
  };
  const sections = [...(plan.problems.length > 0 ? [refused] : []), ...plan.groups.map(sectionOf)];
  return fitMarkdown(summaryOf(plan), sections);
}
