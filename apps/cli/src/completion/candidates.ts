import type { Command, CommandRow } from '../frame/command.js';
import { spell } from '../frame/flag.js';
import { globalFlags } from '../frame/parse.js';

export type Candidate = readonly [word: string, description: string];

/** A placeholder such as `yaml|json` lists its choices. One in capitals stands for any text. */
function choicesIn(placeholder = '', prefix = ''): Candidate[] {
  const isChoice = /^[a-z]+(\|[a-z]+)*$/.test(placeholder);
  return isChoice ? placeholder.split('|').map((choice) => [prefix + choice, '']) : [];
}

function candidatesOfCommand(command: Command, earlier: readonly string[], current: string): Candidate[] {
  const flags = Object.entries({ ...command.flags, ...globalFlags });
  const placeholderOf = (word: string | undefined): string | undefined =>
    flags.find(([key, { short }]) => word === spell(key) || (short && word === `-${short}`))?.[1].placeholder;

  const awaited = placeholderOf(earlier.at(-1));
  if (awaited) return choicesIn(awaited);
  const [assigned, value] = current.split('=');
  if (value !== undefined) return choicesIn(placeholderOf(assigned), `${assigned}=`);
  if (current.startsWith('-')) return flags.map(([key, { help }]) => [spell(key), help]);
  return earlier.length === 0 ? choicesIn(command.args[0]) : [];
}

async function candidatesAfter(
  rows: readonly CommandRow[],
  earlier: readonly string[],
  current: string,
): Promise<Candidate[]> {
  const typed = earlier.map((word) => `${word} `).join('');
  const row = rows.find(([name]) => typed.startsWith(`${name} `));
  if (row) {
    const [name, , load] = row;
    return candidatesOfCommand((await load()).default, earlier.slice(name.split(' ').length), current);
  }
  const nextWords = rows
    .filter(([name]) => name.startsWith(typed))
    .map(([name, summary]): Candidate => {
      const [word = '', further] = name.slice(typed.length).split(' ');
      return [word, further ? `The ${word} commands` : summary];
    });
  return [...new Map(nextWords)];
}

/** What the last word of a command line may become. The line starts with the program's name, and ends at the cursor. */
export async function candidatesFor(rows: readonly CommandRow[], line: string): Promise<Candidate[]> {
  const words = line.trimStart().split(/\s+/).slice(1);
  const current = words.pop() ?? '';
  const all = await candidatesAfter(rows, words[0] === 'help' ? words.slice(1) : words, current);
  return all.filter(([word]) => word.startsWith(current));
}
