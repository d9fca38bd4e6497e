import { parse } from 'acorn';
import { type Printed, print } from './code.js';
import { Rewriter } from './rewrite.js';
import { parentsIn } from './tree.js';

export interface Lifted extends Printed {
  /** The variables that the source uses and does not declare. */
  free(): string[];
}

/** Rewrites the operators, conditions and calls of JavaScript source into calls of the runtime. */
export function lift(source: string): Lifted {
  const options = { ecmaVersion: 'latest', preserveParens: true, allowReturnOutsideFunction: true } as const;
  const program = parse(source, { ...options, sourceType: 'module' });
  const rewriter = new Rewriter(source, parentsIn(program));
  return { ...print(source, program, (node) => rewriter.rewrite(node)), free: () => rewriter.scopes.free() };
}
