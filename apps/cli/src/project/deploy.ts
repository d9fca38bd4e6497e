import type { Deployed } from '@trivet/direct';
import { deployProject, type Outcome } from '@trivet/project';
import { type deliverFlags, deliverOptions } from '../direct/deliver.js';
import { tallyOfDeployed } from '../direct/report.js';
import { table, tally } from '../direct/style.js';
import type { FlagValues } from '../frame/flag.js';
import { print } from '../frame/output.js';
import type { breakingFlag } from '../frame/shared-flags.js';
import { type ProjectInvocation, printOutcomes, reportFailures, whyNotDone, withProject } from './run.js';

const resultOf = ({ state }: Outcome<Deployed>): string => (state === 'done' ? 'deployed' : state);

function rowOf(outcome: Outcome<Deployed>): string[] {
  if (outcome.state !== 'done') return [outcome.instance, resultOf(outcome), '', whyNotDone(outcome)];
  return [outcome.instance, resultOf(outcome), String(outcome.result.revision), tallyOfDeployed(outcome.result)];
}

export async function deployAll(
  invocation: ProjectInvocation<FlagValues<typeof deliverFlags & typeof breakingFlag>>,
): Promise<number> {
  const { flags } = invocation;
  const options = { ...deliverOptions(flags), allowBreakingChanges: flags.allowBreakingChanges };
  const outcomes = await withProject(invocation, 'FILE', (project, common) =>
    deployProject(project, { ...options, ...common }),
  );
  if (flags.output) {
    await printOutcomes(outcomes, flags.output);
  } else {
    print(table([['INSTANCE', 'RESULT', 'REVISION', 'DETAIL'], ...outcomes.map(rowOf)]));
    print(`\n${tally(outcomes.map(resultOf))}.\n`);
  }
  return reportFailures(outcomes, invocation) ? 1 : 0;
}
