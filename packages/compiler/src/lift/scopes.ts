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

const isBlock = (node: AnyNode): boolean => BLOCKS.has(node.type);
const holdsVars = (node: AnyNode): boolean =>
  isFunction(node) || node.type === 'Program' || node.type === 'StaticBlock';

/** Which node declares each variable. */
export class Scopes {
  private readonly names = new Map<AnyNode | undefined, Set<string>>();
  private readonly vars = new Map<AnyNode | undefined, Set<string>>();

  constructor(private readonly parents: Parents) {
    for (const node of parents.keys()) {
      if (node.type === 'VariableDeclaration') {
        const home = this.closest(node, node.kind === 'var' ? holdsVars : isBlock);
        for (const { id } of node.declarations) {
          this.declare(home, id);
          if (node.kind === 'var') this.declare(home, id, this.vars);
        }
      } else if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') {
        this.declare(this.closest(node, isBlock), node.id);
      } else if (node.type === 'FunctionExpression' || node.type === 'ClassExpression') {
        this.declare(node, node.id);
      } else if (node.type === 'CatchClause') {
        this.declare(node, node.param);
      } else if (node.type === 'ImportDeclaration') {
        for (const { local } of node.specifiers) this.declare(parents.get(node), local);
      }
      if (isFunction(node)) for (const param of node.params) this.declare(node, param);
    }
  }

  private declare(home: AnyNode | undefined, pattern: AnyNode | null | undefined, table = this.names): void {
    const names = table.get(home) ?? new Set();
    for (const name of namesIn(pattern)) names.add(name);
    table.set(home, names);
  }

  private closest(node: AnyNode, test: (ancestor: AnyNode) => boolean): AnyNode | undefined {
    let ancestor = this.parents.get(node);
    while (ancestor && !test(ancestor)) ancestor = this.parents.get(ancestor);
    return ancestor;
  }

  /** The node that declares the variable `name`, as seen from `from`. */
  home(name: string, from: AnyNode): AnyNode | undefined {
    return this.closest(from, (ancestor) => this.names.get(ancestor)?.has(name) === true);
  }

  /** The names that `var` declares anywhere in a function. */
  varsOf(fn: AnyNode): string[] {
    return [...(this.vars.get(fn) ?? [])];
  }

  /** Whether an identifier stands for a variable, and not for a field or a label. */
  isVariable(node: AnyNode): boolean {
    const parent: Partial<Record<string, unknown>> = { ...this.parents.get(node) };
    const isKey = parent.property === node || (parent.key === node && !parent.shorthand);
    if (isKey && !parent.computed) return false;
    return parent.label !== node && parent.type !== 'MetaProperty';
  }

  /** The variables that are used and never declared. */
  free(): string[] {
    const free = new Set<string>();
    for (const node of this.parents.keys()) {
      if (node.type === 'Identifier' && this.isVariable(node) && !this.home(node.name, node)) free.add(node.name);
    }
    return [...free];
  }
}
