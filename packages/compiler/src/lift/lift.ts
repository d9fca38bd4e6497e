import { parse } from 'acorn';
import { type Printed, print } from './code.js';
import { analyse, type SourceFile } from './context.js';
import { Rewriter } from './rewrite.js';

export interface Lifted extends Printed {
  /** The variables that the source uses and does not declare. */
  free(): string[];
  /** Whether it loads a module by a name that it computes. */
  readonly loadsUnknownModules: boolean;
}

/** Rewrites the operators, conditions and calls of JavaScript source into calls of the runtime. */
export function lift(source: string, file?: SourceFile): Lifted {
  const options = { ecmaVersion: 'latest', preserveParens: true, allowReturnOutsideFunction: true } as const;
  const program = parse(source, { ...options, sourceType: 'module' });
  const context = analyse(source, program, file);
  const rewriter = new Rewriter(context);
  const printed = print(source, program, (node) => rewriter.rewrite(node));
  const loadsUnknownModules = rewriter.module?.loadsUnknownModules === true;
  return { ...printed, loadsUnknownModules, free: () => context.scopes.free() };
}
