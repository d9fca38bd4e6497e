import { readFileSync } from 'node:fs';
import { didYouMean } from '@trivet/core/data';
import { commands } from './commands.js';
import type { CommandRow } from './frame/command.js';
import { CliError, describeError } from './frame/errors.js';
import { print } from './frame/output.js';
import { runCommand } from './frame/run.js';
import { overview } from './overview.js';

/** Finds the command and runs it. Gives the exit code. */
export async function dispatch(argv: readonly string[]): Promise<number> {
  const words = argv[0] === 'help' ? [...argv.slice(1), '--help'] : argv;
  try {
    const row = findCommand(words);
    if (typeof row === 'string') {
      print(row);
      return 0;
    }
    const [name, summary, load] = row;
    return await runCommand(`trivet ${name}`, summary, (await load()).default, words.slice(name.split(' ').length));
  } catch (error) {
    process.stderr.write(describeError(error, words.includes('--debug')));
    return 1;
  }
}

/** The command that the words start with, or the text that answers them. */
function findCommand(words: readonly string[]): CommandRow | string {
  const [first = '', second] = words;
  const rows = Object.values(commands).flat();
  const row = rows.find(([name]) => name === first || name === `${first} ${second}`);
  if (row) return row;
  if (first === '--version' || first === 'version') {
    return `${JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version}\n`;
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
  const hint = didYouMean(typed, names);
  throw new CliError('usage', `Unknown command "${typed}".`, `${hint ? `${hint} ` : ''}Run "trivet --help".`);
}
