import type { AnyNode, ForStatement } from 'acorn';
import { type CountingHead, Flow } from './flow.js';
import { Patterns } from './patterns.js';
import { Scopes } from './scopes.js';
import { descendantsOf, type Parents, parentsIn } from './tree.js';
import { Variables } from './variables.js';

/** The file that some source is, for code that the loader lifts. */
export interface SourceFile {
  /** Whether it belongs to a general-purpose package, and not to the user or a library of compositions. */
  readonly isPackage: boolean;
  /** The path that the code takes for its own. */
  readonly place: string;
  /** Whether an import leads to one of Trivet's own packages. */
  isTrivet(specifier: string): boolean;
}

/** What is known of one program before any of it is rewritten. */
export interface Context {
  readonly source: string;
  readonly file: SourceFile | undefined;
  readonly parents: Parents;
  readonly scopes: Scopes;
  readonly variables: Variables;
  readonly flow: Flow;
  readonly patterns: Patterns;
}

export function analyse(source: string, program: AnyNode, file: SourceFile | undefined): Context {
  const parents = parentsIn(program);
  const scopes = new Scopes(parents);
  const variables = new Variables(scopes, parents);
  const isCounterFree = (loop: ForStatement, { counter, start, bound }: CountingHead): boolean => {
    const isCounter = (node: AnyNode): boolean => node.type === 'Identifier' && node.name === counter.name;
    const isInHead = [start, bound].some((part) => descendantsOf(part).some(isCounter));
    return !isInHead && variables.assignmentsOf(counter.name, loop).length === 1;
  };
  const flow = new Flow(parents, isCounterFree);
  return { source, file, parents, scopes, variables, flow, patterns: new Patterns() };
}
