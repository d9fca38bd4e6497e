/** CEL text, with what others need to know of it. Nothing reads printed text again to find that out. */
export interface Code {
  readonly text: string;
  /** The variables and resources that it names. */
  readonly names: ReadonlySet<string>;
  /** How deeply its constructs nest, which CEL's parser limits. */
  readonly depth: number;
}

/** Code, or text that names nothing, such as a literal or a keyword. */
export type Part = Code | string;

const NO_NAMES: ReadonlySet<string> = new Set();

export const toCode = (part: Part): Code =>
  typeof part === 'string' ? { text: part, names: NO_NAMES, depth: 0 } : part;

export const identifier = (name: string): Code => ({ text: name, names: new Set([name]), depth: 0 });

/** `parts` side by side, at one level. */
export function joined(parts: readonly Part[], separator = ''): Code {
  const codes = parts.map(toCode);
  return {
    text: codes.map(({ text }) => text).join(separator),
    names: new Set(codes.flatMap(({ names }) => [...names])),
    depth: codes.reduce((deepest, { depth }) => Math.max(deepest, depth), 0),
  };
}

/** One construct around `parts`, as in code`${list}[0]`. */
export function code(texts: TemplateStringsArray, ...parts: Part[]): Code {
  const whole = joined(texts.flatMap((text, index) => [text, parts[index] ?? '']));
  return { ...whole, depth: whole.depth + 1 };
}
