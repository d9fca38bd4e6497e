import type { InstanceStatus } from '@trivet/fleet';
import { type Outcome, projectStatus } from '@trivet/project';
import { table, tally } from '../direct/style.js';
import { type Format, print } from '../frame/output.js';
import { type ProjectInvocation, printOutcomes, reportFailures, whyNotDone, withProject } from './run.js';

function healthOf(outcome: Outcome<InstanceStatus>): string {
  if (outcome.state === 'done') return outcome.result.health;
  return outcome.state === 'skipped' ? 'not deployed' : 'unknown';
}

/** The first thing that is wrong with an instance, and how many more there are. */
function detailOf({ phase, resources }: InstanceStatus): string {
  const unready = resources.filter(({ state }) => state !== 'ready' && state !== 'leftover');
  const drifted = resources.filter((resource) => resource.drifted);
  const [first, ...more] = [
    ...unready.map(({ id, reason }) => `${id}: ${reason}`),
    ...drifted.map(({ id }) => `${id} has drifted`),
    ...(phase === 'deployed' || phase === 'unrecorded' ? [] : [`its last operation: ${phase}`]),
  ];
  return [first, more.length > 0 && `and ${more.length} more`].filter(Boolean).join(', ');
}

function rowOf(outcome: Outcome<InstanceStatus>): string[] {
  const start = [outcome.instance, healthOf(outcome)];
  if (outcome.state === 'done') return [...start, String(outcome.result.revision ?? ''), detailOf(outcome.result)];
  return [...start, '', outcome.state === 'failed' ? whyNotDone(outcome) : ''];
}

export async function statusOfAll(
  invocation: ProjectInvocation<{ readonly check: boolean; readonly output: Format | undefined }>,
): Promise<number> {
  const { flags } = invocation;
  const outcomes = await withProject(invocation, 'NAME', projectStatus);
  const healths = outcomes.map(healthOf);
  if (flags.output) {
    await printOutcomes(outcomes, flags.output);
  } else {
    print(table([['INSTANCE', 'HEALTH', 'REVISION', 'DETAIL'], ...outcomes.map(rowOf)]));
    print(`\n${tally(healths)}.\n`);
  }
  const isUnhealthy = flags.check && healths.some((health) => health !== 'healthy');
  return reportFailures(outcomes, invocation) || isUnhealthy ? 1 : 0;
}
