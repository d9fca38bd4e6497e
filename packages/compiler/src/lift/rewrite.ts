import type {
  AnyNode,
  AssignmentExpression,
  ChainExpression,
  MemberExpression,
  ObjectExpression,
  Property,
  SpreadElement,
  SwitchStatement,
  UnaryExpression,
  UpdateExpression,
} from 'acorn';
import { field, isOrdinary, keyOf, liftCall, liftChain, linksOf, nameOf, spreading } from './calls.js';
import { type Code, commas, copy, js, quote, swap } from './code.js';
import { liftParameters, shapeOf, unpacked } from './patterns.js';
import { Scopes } from './scopes.js';
import { isFunction, namesIn, type Parents, suspends, targetOf, unwrap } from './tree.js';

const thunk = (node: Code): Code => js`() => (${node})`;
const slot = (node: MemberExpression): Code => js`@slot(${node.object}, ${keyOf(node)})`;
const stampOf = (block: AnyNode): string => `$born${block.start}`;
const isNamed = (node: AnyNode): boolean => node.type === 'Property' && !node.computed;
const ASSIGNS_TO_LEFT = new Set(['AssignmentExpression', 'AssignmentPattern', 'ForInStatement', 'ForOfStatement']);

/** Decides what each node of one program becomes. Every rewrite is plain JavaScript on plain values. */
export class Rewriter {
  readonly scopes: Scopes;
  /** The blocks that must note when they start, because one of their variables is assigned. */
  private readonly stamped = new Set<AnyNode | undefined>();
  /** The links of optional chains that stay as they are. */
  private readonly verbatim = new Set<AnyNode>();

  constructor(
    private readonly source: string,
    private readonly parents: Parents,
  ) {
    this.scopes = new Scopes(parents);
    for (const node of parents.keys()) {
      for (const name of namesIn(targetOf(node))) this.stamped.add(this.scopes.datingBlock(name, node));
    }
  }

  rewrite(node: AnyNode): Code {
    if (this.verbatim.has(node)) return copy(node);
    return this.statement(node) ?? this.spaced(node, this.expression(node)) ?? copy(node);
  }

  private statement(node: AnyNode): Code | undefined {
    switch (node.type) {
      case 'IfStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
      case 'ForStatement':
        return node.test ? swap(node, node.test, js`@test((${node.test}))`) : undefined;
      case 'ForInStatement':
        return swap(node, node.right, js`@plain((${node.right}), "for…in")`);
      case 'ForOfStatement': {
        if (node.await) return undefined;
        const declared = node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : undefined;
        const shape = shapeOf(declared ?? node.left);
        return swap(node, node.right, js` @iterate(${commas(shape ? [node.right, quote(shape)] : [node.right])})`);
      }
      case 'SwitchStatement':
        return this.switch(node);
      case 'VariableDeclarator':
        return node.init ? swap(node, node.init, unpacked(node.id, node.init)) : undefined;
      case 'AssignmentPattern':
        return swap(node, node.right, unpacked(node.left, node.right));
      case 'BlockStatement': {
        // 'use strict' must stay first.
        const first = this.stamped.has(node) && node.body.find((each) => !('directive' in each));
        return first ? swap(node, first, js`const ${stampOf(node)} = @now(); ${first}`) : undefined;
      }
      default:
        return undefined;
    }
  }

  /**
   * A `switch` compares by itself, where the runtime cannot see it. So `switch (a) { case b: … }` becomes
   * `switch (true) { case test(a === b): … }`, which still falls through and breaks as before.
   */
  private switch(node: SwitchStatement): Code {
    const subject = `$subject${node.start}`;
    const cases = copy(node, (child) => {
      if (child.type !== 'SwitchCase') return 'true';
      if (!child.test) return child;
      const test = js` ${{ at: child.test.start }}@test(@binary("===", ${subject}, (${child.test})))`;
      return swap(child, child.test, test);
    });
    return js`{ const ${subject} = (${node.discriminant}); ${cases} }`;
  }

  /** Minified code may have no space before an expression, as in `return!x`. */
  private spaced(node: AnyNode, code: Code | undefined): Code | undefined {
    const followsWord = /[\w$]/.test(this.source[node.start - 1] ?? '');
    return code && followsWord && !isFunction(node) ? [' ', code] : code;
  }

  private expression(node: AnyNode): Code | undefined {
    switch (node.type) {
      case 'BinaryExpression':
        if (node.left.type === 'PrivateIdentifier') return undefined;
        return js`@binary(${quote(node.operator)}, ${node.left}, ${node.right})`;
      case 'LogicalExpression':
        if (suspends(node.right)) return swap(node, node.left, js`@plain(${node.left})`);
        return js`@logical(${quote(node.operator)}, ${node.left}, ${thunk(node.right)})`;
      case 'ConditionalExpression':
        if (suspends(node.consequent) || suspends(node.alternate))
          return swap(node, node.test, js`@test(${node.test})`);
        return js`@choose(${node.test}, ${thunk(node.consequent)}, ${thunk(node.alternate)})`;
      case 'UnaryExpression':
        return this.unary(node);
      case 'UpdateExpression':
        return this.count(node);
      case 'AssignmentExpression':
        return this.assignment(node);
      case 'MemberExpression':
        return this.fieldAccess(node);
      case 'CallExpression':
        return liftCall(node);
      case 'ChainExpression':
        return this.chain(node);
      case 'NewExpression':
        return js`@construct(${node.callee}, [${commas(node.arguments)}], ${quote(nameOf(node.callee))})`;
      case 'ArrayExpression':
        return js`@array(${copy(node, spreading)})`;
      case 'ObjectExpression':
        return this.object(node);
      default:
        return isFunction(node) && !this.isSetter(node) ? liftParameters(node, this.source) : undefined;
    }
  }

  private unary({ operator, argument }: UnaryExpression): Code | undefined {
    const operand = unwrap(argument);
    if (operator === 'void' || operand.type === 'Literal') return undefined;
    if (operator === 'delete')
      return isOrdinary(operand) ? js`@remove(${operand.object}, ${keyOf(operand)})` : undefined;
    if (operator !== 'typeof' || operand.type !== 'Identifier') return js`@unary(${quote(operator)}, ${argument})`;
    // Reading an undeclared variable throws anywhere but under typeof.
    return js`@unary("typeof", typeof ${operand} === "undefined" ? void 0 : ${operand})`;
  }

  private count(node: UpdateExpression): Code | undefined {
    const target = unwrap(node.argument);
    const counted = (cell: Code): Code => js`@count(${cell}, ${quote(node.operator)}, ${quote(node.prefix)})`;
    if (isOrdinary(target)) return counted(slot(target));
    if (target.type !== 'Identifier') return undefined;
    return this.fenced(node, target, counted(js`@cell(${target}, ($new) => ${target} = $new)`));
  }

  /** A setter must have exactly one parameter. */
  private isSetter(node: AnyNode): boolean {
    return Reflect.get(this.parents.get(node) ?? {}, 'kind') === 'set';
  }

  /** The node that uses `node`, past any parentheses, and what it sees in its place. */
  private user(node: AnyNode): [user: AnyNode | undefined, operand: AnyNode] {
    const parent = this.parents.get(node);
    return parent?.type === 'ParenthesizedExpression' ? this.user(parent) : [parent, node];
  }

  /** Whether `node` is called, constructed or deleted, where it matters that it is written as a field access. */
  private isReference(node: AnyNode): boolean {
    const [user, operand] = this.user(node);
    if (user?.type === 'TaggedTemplateExpression') return user.tag === operand;
    if (user?.type === 'UnaryExpression') return user.operator === 'delete';
    return user?.type === 'CallExpression' && user.callee === operand;
  }

  /** Whether `node` is assigned to: by an assignment, as the variable of a loop, or inside a pattern. */
  private isTarget(node: AnyNode): boolean {
    const [user, operand] = this.user(node);
    if (!user) return false;
    if (ASSIGNS_TO_LEFT.has(user.type)) return Reflect.get(user, 'left') === operand;
    if (user.type === 'Property') return user.value === operand && this.parents.get(user)?.type === 'ObjectPattern';
    return user.type === 'ArrayPattern' || user.type === 'RestElement';
  }

  private fieldAccess(node: MemberExpression): Code | undefined {
    if (!isOrdinary(node) || this.isReference(node)) return undefined;
    if (this.isTarget(node)) return js`${slot(node)}.value`;
    return node.computed || keyOf(node) === '"length"' ? field(node.object, node) : undefined;
  }

  private chain(node: ChainExpression): Code | undefined {
    const { base, links } = linksOf(node);
    const isSpecial =
      base.type === 'Super' || links.some((link) => link.type === 'MemberExpression' && !isOrdinary(link));
    // In `(a.b)?.()` the call still has `a` for its `this`.
    const callsField =
      links[0]?.type === 'CallExpression' && ['MemberExpression', 'ChainExpression'].includes(unwrap(base).type);
    if (!isSpecial && !callsField && !this.isReference(node) && !suspends(node)) return liftChain(base, links);
    for (const link of links) this.verbatim.add(link);
    return undefined;
  }

  /** `code`, after a check that the variables in `target` may be assigned here. */
  private fenced(node: AnyNode, target: AnyNode, code: Code): Code {
    return namesIn(target).reduce((inner, name) => {
      const block = this.scopes.datingBlock(name, node);
      return js`@assign(${block ? stampOf(block) : '0'})(${inner})`;
    }, code);
  }

  private assignment(node: AssignmentExpression): Code | undefined {
    const { left, right } = node;
    const target = unwrap(left);
    const operator = node.operator.slice(0, -1);
    if (operator === '') {
      // The unpacked view must not be the value of the expression.
      const isStatement = this.user(node)[0]?.type === 'ExpressionStatement';
      return this.fenced(node, target, swap(node, right, isStatement ? unpacked(target, right) : right));
    }
    if (suspends(right)) return undefined;
    if (isOrdinary(target)) return js`@update(${slot(target)}, ${quote(operator)}, ${thunk(right)})`;
    if (target.type !== 'Identifier') return undefined;
    if (['&&', '||', '??'].includes(operator)) {
      return js`@logical(${quote(operator)}, ${target}, ${thunk(this.fenced(node, target, js`${target} = ${right}`))})`;
    }
    return this.fenced(node, target, js`${target} = @binary(${quote(operator)}, ${target}, ${right})`);
  }

  private object(node: ObjectExpression): Code {
    const setsPrototype = node.properties.some(
      (each) => each.type === 'Property' && /^["']?__proto__/.test(this.source.slice(each.start, each.key.end)),
    );
    if (setsPrototype || node.properties.every(isNamed)) return js`@made(${copy(node)})`;
    // A spread or a computed key may be unknown, so each becomes a part of its own, for the runtime to join in order:
    // `{ a, b, ...c, [d]: e }` becomes `object([{ a, b }, copy(c), { [d]: e }])`.
    const runs: (Property | SpreadElement)[][] = [];
    for (const each of node.properties) {
      const last = runs.at(-1);
      if (last && isNamed(each) && last.every(isNamed)) last.push(each);
      else runs.push([each]);
    }
    const parts = runs.map((run) =>
      run[0]?.type === 'SpreadElement' ? js`@copy(${run[0].argument})` : js`{ ${commas(run)} }`,
    );
    const hasAccessors = node.properties.some((each) => each.type === 'Property' && each.kind !== 'init');
    return js`@object([${commas(parts)}], ${quote(hasAccessors)})`;
  }
}
