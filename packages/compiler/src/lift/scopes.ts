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
const holdsVars = (node: AnyNode): boolean => isFunction(node) || node.type === 'Program';

/** Which node declares each variable. */
export class Scopes {
  private readonly names = new Map<AnyNode | undefined, Set<string>>();

  constructor(private readonly parents: Parents) {
    for (const node of parents.keys()) {
      if (node.type === 'VariableDeclaration') {
        const home = this.closest(node, node.kind === 'var' ? holdsVars : isBlock);
        for (const { id } of node.declarations) this.declare(home, id);
      } else if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') {
        this.declare(this.closest(node, isBlock), node.id);
      } else if (node.type === 'FunctionExpression' || node.type === 'ClassExpression') {
        this.declare(node, node.id);
      } else if (node.type === 'CatchClause') {
        this.declare(node, node.param);
      }
      if (isFunction(node)) for (const param of node.params) this.declare(node, param);
    }
  }

  private declare(home: AnyNode | undefined, pattern: AnyNode | null | undefined): void {
    const names = this.names.get(home) ?? new Set();
    for (const name of namesIn(pattern)) names.add(name);
    this.names.set(home, names);
  }

  private closest(node: AnyNode, test: (ancestor: AnyNode) => boolean): AnyNode | undefined {
    let ancestor = this.parents.get(node);
    while (ancestor && !test(ancestor)) ancestor = this.parents.get(ancestor);
    return ancestor;
  }

  /** The node that declares the variable `name`, as seen from `from`. */
  private home(name: string, from: AnyNode): AnyNode | undefined {
    return this.closest(from, (ancestor) => this.names.get(ancestor)?.has(name) === true);
  }

  /**
   * Code behind a fence may assign only variables that were made behind it, so an assignment must know how old its
   * variable is. A variable cannot carry that, but the block that it is declared in can note when it was entered:
   *
   *     { let n = 0; n = 1 }    becomes    { const $born0 = now(); let n = 0; assign($born0)(n = 1) }
   *
   * This is the block to ask about the variable `name`, which `assignment` assigns. A parameter has its function's
   * body. Where there is no such block, as for `for (let i…)`, the next one outside serves: that makes the variable
   * seem older than it is, which can refuse an assignment but never let a wrong one through. At the top of a file there
   * is none, and the variable is older than every fence.
   */
  datingBlock(name: string, assignment: AnyNode): AnyNode | undefined {
    const home = this.home(name, assignment);
    if (!home || home.type === 'BlockStatement') return home;
    if (isFunction(home) && home.body.type === 'BlockStatement' && assignment.start >= home.body.start)
      return home.body;
    return this.closest(home, (ancestor) => ancestor.type === 'BlockStatement');
  }

  /** Whether an identifier stands for a variable, and not for a field or a label. */
  private isVariable(node: AnyNode): boolean {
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
