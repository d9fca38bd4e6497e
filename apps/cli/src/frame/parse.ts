import { parseArgs } from 'node:util';
import { didYouMean } from '@trivet/core/data';
import type { Command } from './command.js';
import { CliError } from './errors.js';
import { type Flag, type Flags, flag, spell } from './flag.js';

export const globalFlags: Flags = {
  debug: flag.boolean('Log more, and show stack traces'),
  help: flag.boolean('Show this help', { short: 'h' }),
};

export interface Parsed {
  readonly args: (string | string[] | undefined)[];
  readonly flags: Record<string, unknown>;
}

/** Reads what follows a command's name. Gives nothing when help was asked for. */
export function parse(name: string, command: Command, argv: readonly string[]): Parsed | undefined {
  const refuse = (message: string, hint?: string): never => {
    throw new CliError('usage', message, `${hint ? `${hint} ` : ''}Run "${name} --help" for its usage.`);
  };
  const all = Object.entries({ ...globalFlags, ...command.flags });
  const bySpelling = new Map(all.map(([key, definition]) => [spell(key), definition]));
  const options = Object.fromEntries(
    all.map(([key, { placeholder, short }]) => [
      spell(key).slice(2),
      { type: placeholder ? ('string' as const) : ('boolean' as const), ...(short && { short }) },
    ]),
  );
  const { tokens, positionals } = parseArgs({ args: [...argv], options, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === 'option');
  if (given.some((token) => token.name === 'help')) return undefined;

  const texts = new Map<Flag, string[]>();
  for (const { name: long, rawName, value, inlineValue } of given) {
    const definition =
      bySpelling.get(`--${long}`) ?? refuse(`Unknown flag ${rawName}.`, didYouMean(rawName, [...bySpelling.keys()]));
    if (definition.placeholder && (value === undefined || (!inlineValue && /^-./.test(value)))) {
      refuse(`${rawName} needs a value: ${rawName} ${definition.placeholder}.`);
    }
    // kubectl accepts -n=prod.
    const text = inlineValue && rawName.length === 2 ? value?.replace(/^=/, '') : value;
    texts.set(definition, [...(texts.get(definition) ?? []), text ?? 'true']);
  }

  const flags: Record<string, unknown> = {};
  for (const [key, definition] of all) {
    const inherited = definition.env && process.env[definition.env];
    const from = texts.get(definition) ?? (inherited ? [inherited] : []);
    try {
      flags[key] = definition.parse(from);
    } catch (error) {
      const source = texts.has(definition) ? spell(key) : definition.env;
      refuse(`${source} takes ${(error as Error).message}, not ${JSON.stringify(from.at(-1))}.`);
    }
  }

  const args = command.args.map((argument) => {
    if (positionals.length === 0 && !argument.startsWith('[')) refuse(`${argument.replace('...', '')} is missing.`);
    return argument.endsWith('...') ? positionals.splice(0) : positionals.shift();
  });
  if (positionals.length > 0) refuse(`Unexpected argument ${JSON.stringify(positionals[0])}.`);
  return { args, flags };
}
