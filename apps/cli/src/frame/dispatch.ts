import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { type CommandRow, commands } from '../commands.js';
import type { Command } from './command.js';
import { CliError, describeError } from './errors.js';
import { helpFor } from './help.js';
import { print } from './output.js';
import { overview } from './overview.js';
import { parse } from './parse.js';
import { didYouMean } from './suggest.js';

/** Finds the command, runs it, reports its failure, and gives the exit code. */
export async function dispatch(argv: readonly string[]): Promise<number> {
  const words = argv[0] === 'help' ? [...argv.slice(1), '--help'] : argv;
  let debug = words.includes('--debug');
  let command: Command | undefined;
  const { signal, exitCode } = catchInterrupts();
  const report = (error: unknown): number => {
    process.stderr.write(describeError(error, debug));
    return exitCode() ?? command?.failureCode ?? 1;
  };
  // Such as a promise that a user's composition rejected and dropped.
  process.on('uncaughtException', (error) => process.exit(report(error)));

  try {
    const row = findCommand(words);
    if (typeof row === 'string') {
      print(row);
      return 0;
    }
    const [name, summary, load] = row;
    command = (await load()).default;
    const parsed = parse(name, command, words.slice(name.split(' ').length));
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

/** The command that the words start with, or the text that answers them. */
function findCommand(words: readonly string[]): CommandRow | string {
  const [first = '', second] = words;
  const rows = Object.values(commands).flat();
  const row = rows.find(([name]) => name === first || name === `${first} ${second}`);
  if (row) return row;
  if (first === '--version' || first === 'version') {
    return `${JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')).version}\n`;
  }

  const family = rows.filter(([name]) => name.startsWith(`${first} `));
  if (family.length > 0 && [undefined, '--help', '-h'].includes(second)) return overview({ Commands: family });
  if (first.startsWith('-')) {
    throw new CliError(
      'usage',
      `Expected a command, not ${first}.`,
      'Put flags after the command: see "trivet --help".',
    );
  }
  const typed = family.length > 0 ? `${first} ${second}` : first;
  const names = rows.flatMap(([name]) => [name, name.split(' ')[0] ?? name]);
  throw new CliError('usage', `Unknown command "${typed}".`, `${didYouMean(typed, names)}Run "trivet --help".`);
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
