import { constants } from 'node:os';
import type { Command } from './command.js';
import { CliError, describeError } from './errors.js';
import { helpFor } from './help.js';
import { note, print } from './output.js';
import { parse } from './parse.js';

/** Runs a command, reports its failure, and gives the exit code. `name` is all that was typed to get to it. */
export async function runCommand(
  name: string,
  summary: string,
  command: Command,
  argv: readonly string[],
): Promise<number> {
  let debug = false;
  const { signal, exitCode } = catchInterrupts();
  const report = (error: unknown): number => {
    process.stderr.write(describeError(error, debug));
    return exitCode() ?? command.failureCode ?? 1;
  };
  // Such as a promise that a user's composition rejected and dropped.
  process.on('uncaughtException', (error) => process.exit(report(error)));

  printWarnings();

  try {
    const parsed = parse(name, command, argv);
    if (!parsed) {
      print(helpFor(name, summary, command));
      return 0;
    }
    debug = parsed.flags.debug === true;
    return (await command.run({ args: parsed.args as string[], flags: parsed.flags, signal, debug })) ?? 0;
  } catch (error) {
    return report(signal.aborted && (error as Error | undefined)?.name === 'AbortError' ? signal.reason : error);
  }
}

/** Trivet's warnings look like its errors. Node goes on printing all others. */
function printWarnings(): void {
  const others = process.listeners('warning');
  process.removeAllListeners('warning').on('warning', (warning: NodeJS.ErrnoException) => {
    if (warning.name === 'TrivetWarning') note(`warning [${warning.code}]: ${warning.message}`);
    else for (const listener of others) listener(warning);
  });
}

function catchInterrupts(): { signal: AbortSignal; exitCode: () => number | undefined } {
  const controller = new AbortController();
  let code: number | undefined;
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => {
      if (code !== undefined) process.exit(code);
      code = 128 + constants.signals[name];
      controller.abort(new CliError('interrupted', `Stopped by ${name}.`, ''));
    });
  }
  return { signal: controller.signal, exitCode: () => code };
}
