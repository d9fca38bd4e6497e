/** CEL text, with what others need to know of it. */
export interface Code {
  readonly text: string;
  /** The variables and resources that it names. */
  readonly names: ReadonlySet<string>;
  /** The text that each of its placeholders stands for: see `sharing.ts`. */
  readonly aside: ReadonlyMap<string, Code>;
}

/** Code, or text that names nothing, such as a literal or a keyword. */
export type Part = Code | string;

/** The length of a line. */
export const WIDTH = 80;

const NO_NAMES: ReadonlySet<string> = new Set();
const NOTHING: Code['aside'] = new Map();

export const toCode = (part: Part): Code =>
  typeof part === 'string' ? { text: part, names: NO_NAMES, aside: NOTHING } : part;

export const identifier = (name: string): Code => ({ text: name, names: new Set([name]), aside: NOTHING });

/** `parts` side by side, at one level. */
export function joined(parts: readonly Part[], separator = ''): Code {
  const codes = parts.map(toCode);
  return {
    text: codes.map(({ text }) => text).join(separator),
    names: new Set(codes.flatMap(({ names }) => [...names])),
    aside: new Map(codes.flatMap(({ aside }) => [...aside])),
  };
}

/** One construct around `parts`, as in code`${list}[0]`. */
export function code(texts: TemplateStringsArray, ...parts: Part[]): Code {
  return joined(texts.flatMap((text, index) => [text, parts[index] ?? '']));
}
