import type { AnyNode } from 'acorn';
import { childrenOf } from './tree.js';

/** Output: new text, a node to be lifted in turn, a piece of the source, or the start of text that stands for `at`. */
export type Code =
  string | AnyNode | { readonly from: number; readonly to: number } | { readonly at: number } | readonly Code[];

/** The name under which lifted code finds the runtime. A function whose source holds it has been lifted. */
export const RUNTIME = '$trivet';

/** A name for a variable that lifting adds, which no name of the user's can shadow. */
export const own = (name: string): string => `${RUNTIME}_${name}`;

/** Code from a template, in which `@` stands for the runtime. */
export function js(text: TemplateStringsArray, ...parts: Code[]): Code {
  return text.flatMap((piece, index) => [piece.replaceAll('@', `${RUNTIME}.`), parts[index] ?? '']);
}

export const quote = (value: unknown): string => JSON.stringify(value);

export const commas = (parts: readonly Code[]): Code =>
  parts.flatMap((part, index) => (index > 0 ? [', ', part] : [part]));

export const thunk = (node: Code): Code => js`() => (${node})`;

/** The node as it is written, with its children lifted or replaced. */
export function copy(node: AnyNode, replace: (child: AnyNode) => Code | undefined = () => undefined): Code {
  const code: Code[] = [];
  let from = node.start;
  for (const child of childrenOf(node)) {
    code.push({ from, to: child.start }, replace(child) ?? child);
    from = child.end;
  }
  return [code, { from, to: node.end }];
}

/** The node with one child replaced. */
export const swap = (node: AnyNode, child: AnyNode, code: Code): Code =>
  copy(node, (each) => (each === child ? code : undefined));

export interface Printed {
  readonly code: string;
  /** Pairs of an offset in `code` and the offset in the source that it stands for, in order. */
  readonly marks: readonly (readonly [number, number])[];
}

export function print(source: string, root: AnyNode, rewrite: (node: AnyNode) => Code): Printed {
  let code = '';
  const marks: [number, number][] = [];
  // A stack, since minified code nests deeper than calls can.
  const stack: Code[] = [root];
  for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
    if (typeof next === 'string') {
      code += next;
    } else if ('length' in next) {
      for (const part of next.toReversed()) stack.push(part);
    } else if ('type' in next) {
      marks.push([code.length, next.start]);
      stack.push(rewrite(next));
    } else if ('at' in next) {
      marks.push([code.length, next.at]);
    } else {
      code += source.slice(next.from, next.to);
    }
  }
  return { code, marks };
}
