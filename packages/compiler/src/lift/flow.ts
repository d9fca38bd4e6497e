// A host that merges the sides of an `if` must be able to run that `if` twice, so the statement moves into a callback.
// A `return`, `break` or `continue` cannot leave a callback. It becomes a value that the callback returns, and the code
// after the call jumps in its place:
//
//   if (a) { if (b) break; f() }    becomes    const exit = block(() => { if (a) { if (b) return exit('break 0'); f() } });
//                                              if (exit?.to === 'break 0') break;
//
// This file works out which statements move, and which callbacks each jump has to cross.
import type { AnyNode, DoWhileStatement, ForInStatement, ForOfStatement, ForStatement, WhileStatement } from 'acorn';
import { isFunction, type Parents, unwrap } from './tree.js';

/** A callback: the one around a whole statement, or the one for the body of a loop. */
export interface Callback {
  readonly node: AnyNode;
  readonly part: 'whole' | 'body';
}

export interface Jump {
  /** The same for all jumps that go to one place. */
  readonly id: string;
  readonly keyword: 'return' | 'break' | 'continue';
  /** The function, loop, `switch` or labelled statement that it ends. */
  readonly target: AnyNode;
  /** The callbacks on its way, from the inside out. */
  readonly crosses: readonly Callback[];
}

/** The parts of `for (let i = start; i < bound; i += step)`. */
export interface CountingHead {
  readonly counter: AnyNode & { name: string };
  readonly start: AnyNode;
  readonly operator: string;
  readonly bound: AnyNode;
  readonly step: number;
}

export type Loop = WhileStatement | DoWhileStatement | ForStatement | ForInStatement | ForOfStatement;

const LOOPS = new Set(['WhileStatement', 'DoWhileStatement', 'ForStatement', 'ForInStatement', 'ForOfStatement']);
const JUMPS = { ReturnStatement: 'return', BreakStatement: 'break', ContinueStatement: 'continue' } as const;

export const isLoop = (node: AnyNode): node is Loop => LOOPS.has(node.type);

const isJump = (node: AnyNode): node is AnyNode & { type: keyof typeof JUMPS } => node.type in JUMPS;

const endsInJump = (node: AnyNode | null | undefined): boolean =>
  node?.type === 'BlockStatement' ? endsInJump(node.body.at(-1)) : Boolean(node && isJump(node));

/** The statement under any labels. */
export const unlabelled = (node: AnyNode): AnyNode => (node.type === 'LabeledStatement' ? unlabelled(node.body) : node);

/** What cannot run in a callback, or not twice. */
const isAnchor = (node: AnyNode): boolean =>
  node.type === 'AwaitExpression' ||
  node.type === 'YieldExpression' ||
  (node.type === 'ForOfStatement' && node.await) ||
  (node.type === 'CallExpression' && node.callee.type === 'Super');

function stepOf(update: AnyNode, name: string): number | undefined {
  const isCounter = (node: AnyNode): boolean => node.type === 'Identifier' && node.name === name;
  if (update.type === 'UpdateExpression') return update.operator === '++' && isCounter(update.argument) ? 1 : undefined;
  if (update.type !== 'AssignmentExpression' || update.operator !== '+=' || !isCounter(update.left)) return undefined;
  const step = update.right.type === 'Literal' ? update.right.value : undefined;
  return typeof step === 'number' && Number.isInteger(step) && step > 0 ? step : undefined;
}

export class Flow {
  private readonly anchored = new Set<AnyNode>();
  private readonly jumps = new Map<AnyNode, Jump>();
  private readonly crossing = new Map<AnyNode, Jump[]>();
  private readonly returningEarly = new Set<AnyNode>();

  constructor(
    private readonly parents: Parents,
    /** Whether anything in the head of a loop but its update, or in its body, uses the counter in another way. */
    private readonly isCounterFree: (loop: ForStatement, head: CountingHead) => boolean,
  ) {
    for (const node of parents.keys()) if (isAnchor(node)) this.anchor(node);
    for (const node of parents.keys()) if (isJump(node)) this.follow(node);
  }

  private anchor(node: AnyNode): void {
    for (let at: AnyNode | undefined = node; at && !isFunction(at); at = this.parents.get(at)) this.anchored.add(at);
  }

  /** Whether `node` awaits, yields or calls `super`, and so cannot move into a callback. */
  isAnchored(node: AnyNode): boolean {
    return this.anchored.has(node);
  }

  /** The function whose code `node` is. The top of a file and a class's static block have none. */
  functionOf(node: AnyNode): AnyNode | undefined {
    let at = this.parents.get(node);
    while (at && !isFunction(at) && at.type !== 'StaticBlock') at = this.parents.get(at);
    return at?.type === 'StaticBlock' ? undefined : at;
  }

  private canMove(node: AnyNode): boolean {
    return !this.anchored.has(node) && this.functionOf(node) !== undefined;
  }

  countingHead(node: AnyNode): CountingHead | undefined {
    if (node.type !== 'ForStatement' || node.init?.type !== 'VariableDeclaration') return undefined;
    const [declarator, second] = node.init.declarations;
    const test = node.test && unwrap(node.test);
    if (node.init.kind !== 'let' || second || declarator?.id.type !== 'Identifier' || !declarator.init)
      return undefined;
    if (test?.type !== 'BinaryExpression' || (test.operator !== '<' && test.operator !== '<=')) return undefined;
    const { id: counter, init: start } = declarator;
    const step = node.update ? stepOf(node.update, counter.name) : undefined;
    if (step === undefined || test.left.type !== 'Identifier' || test.left.name !== counter.name) return undefined;
    const head = { counter, start, operator: test.operator, bound: test.right, step };
    return this.isCounterFree(node, head) ? head : undefined;
  }

  /** Whether the runtime runs this loop, so that only its body is left, as a callback. */
  isRunByRuntime(node: AnyNode): boolean {
    const isOverItems = node.type === 'ForOfStatement' || node.type === 'ForInStatement';
    return isLoop(node) && this.canMove(node) && (isOverItems || this.countingHead(node) !== undefined);
  }

  hasCallback({ node, part }: Callback): boolean {
    if (part === 'body') return isLoop(node) && this.canMove(node.body);
    switch (node.type) {
      case 'IfStatement':
        // Where one side always jumps away, the sides meet only where that jump ends.
        return !endsInJump(node.consequent) && !endsInJump(node.alternate) && this.canMove(node);
      case 'LabeledStatement':
        return !isLoop(unlabelled(node)) && this.canMove(node);
      case 'SwitchStatement':
      case 'TryStatement':
        return this.canMove(node);
      default:
        return isLoop(node) && this.canMove(node) && !this.isRunByRuntime(node);
    }
  }

  private isTargetOf(jump: AnyNode & { type: keyof typeof JUMPS }, node: AnyNode): boolean {
    if (jump.type === 'ReturnStatement') return isFunction(node) || node.type === 'Program';
    const label = 'label' in jump ? jump.label?.name : undefined;
    if (label !== undefined) return node.type === 'LabeledStatement' && node.label.name === label;
    return isLoop(node) || (jump.type === 'BreakStatement' && node.type === 'SwitchStatement');
  }

  private follow(node: AnyNode & { type: keyof typeof JUMPS }): void {
    let named = this.parents.get(node) as AnyNode;
    while (!this.isTargetOf(node, named)) named = this.parents.get(named) as AnyNode;
    const target = isLoop(unlabelled(named)) ? unlabelled(named) : named;

    const passed: Callback[] = [];
    for (let at: AnyNode = node; at !== target; at = this.parents.get(at) as AnyNode) {
      const parent = this.parents.get(at) as AnyNode;
      passed.push({ node: at, part: 'whole' });
      if (isLoop(parent)) passed.push({ node: parent, part: 'body' });
    }
    const keyword = JUMPS[node.type];
    const id = keyword === 'return' ? keyword : `${keyword} ${target.start}`;
    const jump = { id, keyword, target, crosses: passed.filter((each) => this.hasCallback(each)) };

    this.jumps.set(node, jump);
    for (const { node: crossed } of jump.crosses) {
      const others = this.crossing.get(crossed) ?? [];
      if (!others.some((other) => other.id === id)) this.crossing.set(crossed, [...others, jump]);
    }
    if (keyword === 'return' && passed.length > 2) this.returningEarly.add(target);
  }

  jumpOf(node: AnyNode): Jump | undefined {
    return this.jumps.get(node);
  }

  /** One jump for each place outside `node` that is jumped to from one of its callbacks. */
  jumpsOutOf(node: AnyNode): readonly Jump[] {
    return this.crossing.get(node) ?? [];
  }

  /** Whether a function has a `return` inside another statement. Its paths then meet only at its end. */
  returnsEarly(node: AnyNode): boolean {
    return this.returningEarly.has(node);
  }
}
