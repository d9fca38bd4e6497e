import { candidatesFor } from '../completion/candidates.js';
import { SCRIPTS } from '../completion/scripts.js';
import { type Command, type CommandRow, defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { print } from '../frame/output.js';

export const completionOf = (rows: readonly CommandRow[]): Command =>
  defineCommand({
    description: 'It completes commands, flags, their choices and the names of files. No cluster is asked.',
    args: ['bash|zsh|fish'],
    flags: { line: flag.string('TEXT', 'For the script: print what the last word of this command line may become') },
    examples: [
      ['In ~/.bashrc', 'eval "$(trivet completion bash)"'],
      ['In ~/.zshrc, after compinit', 'eval "$(trivet completion zsh)"'],
      ['For fish, once', 'trivet completion fish > ~/.config/fish/completions/trivet.fish'],
    ],
    async run({ args: [shell], flags: { line } }) {
      if (!Object.hasOwn(SCRIPTS, shell))
        throw new CliError('usage', `There is no script for "${shell}".`, 'Give bash, zsh or fish.');
      if (line === undefined) return print(SCRIPTS[shell as keyof typeof SCRIPTS]);
      for (const [word, description] of await candidatesFor(rows, line))
        print(description ? `${word}\t${description}\n` : `${word}\n`);
    },
  });
