import type { Command } from './command.js';
import { describeError } from './errors.js';
import { helpFor } from './help.js';
import { Interrupts } from './interrupts.js';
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
  const interrupts = new Interrupts();
  const report = (error: unknown): number => {
    process.stderr.write(describeError(error, debug));
    return interrupts.exitCode ?? command.failureCode ?? 1;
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
    const invocation = {
      args: parsed.args as string[],
      flags: parsed.flags,
      debug,
      get signal() {
        return interrupts.catch();
      },
    };
    return (await command.run(invocation)) ?? 0;
  } catch (error) {
    const isAbort = (error as Error | undefined)?.name === 'AbortError';
    return report(isAbort ? (interrupts.reason ?? error) : error);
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
