import type { AnyNode } from 'acorn';
import { isFunction, namesIn, type Parents } from './tree.js';

const BLOCKS = new Set([
  'Program',
  'BlockStatement',
  'StaticBlock',
  'SwitchStatement',
  'ForStatement',
  'ForInStatement',
  'ForOfStatement',
]);

/** Which node declares each variable. */
export class Scopes {
  private readonly names = new Map<AnyNode, Set<string>>();

  constructor(private readonly parents: Parents) {
    for (const node of parents.keys()) {
      if (node.type === 'VariableDeclaration') {
        const home = this.closest(node, (up) =>
          node.kind === 'var' ? isFunction(up) || up.type === 'Program' : BLOCKS.has(up.type),
        );
        this.declare(
          home,
          node.declarations.map(({ id }) => id),
        );
      } else if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') {
        this.declare(
          this.closest(node, (up) => BLOCKS.has(up.type)),
          [node.id],
        );
      } else if (node.type === 'FunctionExpression' || node.type === 'ClassExpression') {
        this.declare(node, [node.id]);
      } else if (node.type === 'CatchClause') {
        this.declare(node, [node.param]);
      }
      if (isFunction(node)) this.declare(node, node.params);
    }
  }

  private declare(home: AnyNode | undefined, patterns: readonly (AnyNode | null | undefined)[]): void {
    if (home)
      this.names.set(
        home,
        patterns.flatMap(namesIn).reduce((set, name) => set.add(name), this.names.get(home) ?? new Set<string>()),
      );
  }

  closest(node: AnyNode, test: (ancestor: AnyNode) => boolean): AnyNode | undefined {
    let up = this.parents.get(node);
    while (up && !test(up)) up = this.parents.get(up);
    return up;
  }

  /** The node that declares the variable `name`, as seen from `from`. */
  home(name: string, from: AnyNode): AnyNode | undefined {
    return this.closest(from, (up) => this.names.get(up)?.has(name) === true);
  }

  /** The block around `from` whose start is the latest moment known to precede the birth of the variable `name`. */
  birthplace(name: string, from: AnyNode): AnyNode | undefined {
    const home = this.home(name, from);
    if (!home || home.type === 'BlockStatement') return home;
    const inBody = isFunction(home) && home.body.type === 'BlockStatement' && from.start >= home.body.start;
    return inBody ? home.body : this.closest(home, (up) => up.type === 'BlockStatement');
  }

  /** The variables that are used and never declared. */
  free(): string[] {
    const isName = (node: AnyNode): boolean => {
      const parent: Partial<Record<string, unknown>> = { ...this.parents.get(node) };
      const isKey = !parent.computed && (parent.property === node || (parent.key === node && !parent.shorthand));
      return isKey || parent.label === node || parent.type === 'MetaProperty';
    };
    const used = [...this.parents.keys()].flatMap((node) =>
      node.type === 'Identifier' && !isName(node) && !this.home(node.name, node) ? node.name : [],
    );
    return [...new Set(used)];
  }
}
