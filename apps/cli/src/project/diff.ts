import type { Diff } from '@trivet/direct';
import { diffProject, type Outcome, ProjectError } from '@trivet/project';
import { tallyOf } from '../direct/diff-lines.js';
import { type conflictFlags, conflictOptions } from '../direct/engine.js';
import { fitMarkdown, type Section, sectionOfDiff } from '../direct/markdown.js';
import { showDiff } from '../direct/show-diff.js';
import { oneLine, type Paint, painter, table, tally } from '../direct/style.js';
import { describeError } from '../frame/errors.js';
import type { FlagValues } from '../frame/flag.js';
import { type Format, print } from '../frame/output.js';
import { type ProjectInvocation, printOutcomes, reportFailures, whyNotDone, withProject } from './run.js';

type Flags = FlagValues<typeof conflictFlags> & { readonly output: Format | 'markdown' | undefined };

function resultOf(outcome: Outcome<Diff>): string {
  if (outcome.state !== 'done') return outcome.state;
  return outcome.result.changed ? 'to change' : 'unchanged';
}

const detailOf = (outcome: Outcome<Diff>): string =>
  outcome.state === 'done' ? tallyOf(outcome.result.entries) || 'no objects' : whyNotDone(outcome);

/** An instance without changes may still have a step to run, or an object to leave. */
const isQuiet = (outcome: Outcome<Diff>): boolean =>
  outcome.state === 'done' && outcome.result.entries.every(({ action }) => action === 'unchanged');

function asText(outcomes: readonly Outcome<Diff>[], paint: Paint): string {
  const diffs = outcomes.flatMap((outcome) => {
    if (outcome.state !== 'done' || isQuiet(outcome)) return [];
    return `${paint('bold', `== ${oneLine(outcome.instance)} ==`)}\n\n${showDiff(outcome.result, paint)}`;
  });
  const rows = outcomes.map((outcome) => [outcome.instance, resultOf(outcome), detailOf(outcome)]);
  const summary = table([['INSTANCE', 'RESULT', 'DETAIL'], ...rows]);
  return [...diffs, summary, `${tally(outcomes.map(resultOf))}.\n`].join('\n');
}

function sectionOfError(heading: string, error: unknown): Section {
  const lines = describeError(error, false).trimEnd().split('\n');
  return { heading, blocks: [lines.map((text) => ({ sign: '!', text }))], isOpen: true };
}

function sectionOf(outcome: Outcome<Diff>): Section {
  const { instance } = outcome;
  if (outcome.state === 'done') return sectionOfDiff(`${instance}: ${detailOf(outcome)}`, outcome.result.entries);
  if (outcome.state === 'failed') return sectionOfError(`${instance}: failed`, outcome.error);
  return { heading: `${instance}: skipped`, text: outcome.reason, blocks: [] };
}

/** A long comment is cut at its end, so what needs a look comes first. */
function asMarkdown(outcomes: readonly Outcome<Diff>[]): string {
  const sections = outcomes.filter((outcome) => !isQuiet(outcome)).map(sectionOf);
  sections.sort((a, b) => Number(b.isOpen ?? false) - Number(a.isOpen ?? false));
  const quiet = outcomes.filter(isQuiet).map(({ instance }) => instance);
  if (quiet.length > 0) sections.push({ heading: `${quiet.length} unchanged`, text: quiet.join(', '), blocks: [] });
  return fitMarkdown(`Instances: ${tally(outcomes.map(resultOf))}`, sections);
}

export async function diffAll(invocation: ProjectInvocation<Flags>): Promise<number> {
  const { flags } = invocation;
  const options = conflictOptions(flags);
  const outcomes = await withProject(invocation, 'FILE', (project, common) =>
    diffProject(project, { ...options, ...common }),
  ).catch((error: unknown) => {
    // A pull request is where a policy's findings belong.
    const isForComment = flags.output === 'markdown' && error instanceof ProjectError;
    if (isForComment) print(fitMarkdown('The project is refused', [sectionOfError('What is wrong', error)]));
    throw error;
  });

  if (flags.output === 'markdown') print(asMarkdown(outcomes));
  else if (flags.output) await printOutcomes(outcomes, flags.output);
  else print(asText(outcomes, painter(process.stdout)));
  if (reportFailures(outcomes, invocation)) return 2;
  return outcomes.some((outcome) => outcome.state === 'done' && outcome.result.changed) ? 1 : 0;
}
