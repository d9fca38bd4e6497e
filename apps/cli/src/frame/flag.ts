interface Spelling {
  readonly short?: string;
  /** A variable that is read when the flag is not given. */
  readonly env?: string;
}

export interface Flag<Value = unknown> extends Spelling {
  readonly help: string;
  /** What the help shows for the value. A flag without one is a switch. */
  readonly placeholder?: string;
  /** Makes the value from each occurrence's text, in order. Throws an Error that says what was expected. */
  readonly parse: (texts: readonly string[]) => Value;
}

/** Keyed by name in camel case: `noWait` is `--no-wait`. */
export type Flags = Readonly<Record<string, Flag>>;
export type FlagValues<F extends Flags> = { readonly [Name in keyof F]: ReturnType<F[Name]['parse']> };

type Options<Default> = Spelling & { readonly default?: Default };
type Maybe<Value, Default> = undefined extends Default ? Value | undefined : Value;

/** A flag with one value. The last occurrence wins, as in kubectl. */
function single<Value>(convert: (text: string) => Value) {
  return <Default extends string | undefined = undefined>(
    placeholder: string,
    help: string,
    { default: fallback, ...spelling }: Options<Default> = {},
  ): Flag<Maybe<Value, NoInfer<Default>>> => ({
    ...spelling,
    placeholder,
    help: fallback === undefined ? help : `${help} (default ${fallback})`,
    parse(texts) {
      const text = texts.at(-1) ?? fallback;
      return (text === undefined ? undefined : convert(text)) as Maybe<Value, Default>;
    },
  });
}

function expected(what: string): never {
  throw new Error(what);
}

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

function milliseconds(text: string): number {
  if (text === '0') return 0;
  if (!/^(\d+(\.\d+)?(ms|s|m|h))+$/.test(text)) expected('a duration such as 30s, 5m or 1h30m');
  const parts = [...text.matchAll(/([\d.]+)([a-z]+)/g)];
  const total = parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNITS[unit] ?? 0), 0);
  return total <= 240 * 3_600_000 ? Math.round(total) : expected('a duration of at most 240h');
}

/** The kinds of flag. Defaults are written as a user would type them. */
export const flag = {
  string: single((text) => text || expected('a value that is not empty')),
  integer: single((text) => (/^\d{1,15}$/.test(text) ? Number(text) : expected('a whole number'))),
  /** Gives milliseconds. */
  duration: single(milliseconds),

  choice<const Choice extends string, Default extends Choice | undefined = undefined>(
    choices: readonly Choice[],
    help: string,
    options?: Options<Default>,
  ): Flag<Maybe<Choice, NoInfer<Default>>> {
    const pick = (text: string): Choice => choices.find((c) => c === text) ?? expected(`one of ${choices.join(', ')}`);
    return single(pick)(choices.join('|'), help, options);
  },

  /** May be given several times. */
  list: (placeholder: string, help: string, spelling: Spelling = {}): Flag<readonly string[]> => ({
    ...spelling,
    placeholder,
    help: `${help} (repeatable)`,
    parse: (texts) => texts,
  }),

  boolean: (help: string, spelling: Spelling = {}): Flag<boolean> => ({
    ...spelling,
    help,
    parse(texts) {
      const text = texts.at(-1) ?? 'false';
      return /^(true|1)$/i.test(text) || (/^(false|0)$/i.test(text) ? false : expected('true or false'));
    },
  }),
};

export const spell = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
