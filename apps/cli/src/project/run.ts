// What deploy, diff and status share when they act on a project.
import type { ProgressEvent } from '@trivet/direct';
import type { DeployProjectOptions, Outcome, Project, RunOptions } from '@trivet/project';
import { type EngineInvocation, withProgress } from '../direct/engine.js';
import { remark } from '../direct/progress.js';
import { describeError } from '../frame/errors.js';
import { type Format, printData } from '../frame/output.js';
import { loadProject, type ProjectFlags } from './load.js';

export type ProjectInvocation<Flags> = EngineInvocation & { readonly flags: ProjectFlags & Flags };

/** An event as one view shows it among those of other instances. A start would clear that view, so it is left out. */
function labelled(event: ProgressEvent, instance: string): ProgressEvent | undefined {
  if (event.type === 'started' || event.type === 'locked') {
    const message = remark(event);
    return message === undefined ? undefined : { type: 'warning', id: instance, message };
  }
  if (event.type === 'warning' && event.deletes) return { ...event, message: `${instance}: ${event.message}` };
  return { ...event, id: event.id ? `${instance} ${event.id}` : instance };
}

/** Loads the project, and shows the progress of all its instances in one view while `work` runs. */
export async function withProject<Result>(
  invocation: ProjectInvocation<object>,
  argument: 'FILE' | 'NAME',
  work: (project: Project, options: RunOptions & Pick<DeployProjectOptions, 'confirm'>) => Promise<Result>,
): Promise<Result> {
  const { project, options } = await loadProject(invocation.flags, argument);
  return withProgress(invocation, ({ connection, timeoutMs, progress, ask }) => {
    const onEvent = (event: ProgressEvent, instance: string): void => {
      const shown = labelled(event, instance);
      if (shown) progress.onEvent(shown);
    };
    const confirm = ask && ((_: unknown, instance: string) => ask(`Go on with ${instance}?`));
    return work(project, { ...options, connection, timeoutMs, signal: invocation.signal, onEvent, confirm });
  });
}

/** Writes each failure to stderr, and says whether there was one. After a signal it throws that instead. */
export function reportFailures(outcomes: readonly Outcome<unknown>[], { debug, signal }: EngineInvocation): boolean {
  signal.throwIfAborted();
  const failed = outcomes.filter((outcome) => outcome.state === 'failed');
  for (const { instance, error } of failed) process.stderr.write(`\n${instance}: ${describeError(error, debug)}`);
  return failed.length > 0;
}

/** For a summary: the first line of an error, or why an instance was not started. */
export function whyNotDone(outcome: Exclude<Outcome<unknown>, { state: 'done' }>): string {
  if (outcome.state === 'skipped') return outcome.reason;
  const { error } = outcome;
  return (error instanceof Error ? error.message : String(error)).split('\n')[0] ?? '';
}

export function printOutcomes(outcomes: readonly Outcome<unknown>[], format: Format): Promise<void> {
  const instances = outcomes.map((outcome) => {
    if (outcome.state !== 'failed') return outcome;
    const { code, message = String(outcome.error) } = Object(outcome.error);
    return { ...outcome, error: { code, message } };
  });
  return printData({ instances }, format);
}
