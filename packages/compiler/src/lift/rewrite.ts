import type {
  AnyNode,
  AssignmentExpression,
  ChainExpression,
  MemberExpression,
  ObjectExpression,
  Property,
  SpreadElement,
  SwitchStatement,
} from 'acorn';
import { field, isOrdinary, keyOf, liftCall, liftChain, linksOf, nameOf, spreading } from './calls.js';
import { type Code, commas, copy, js, quote, swap } from './code.js';
import { liftParameters, shapeOf, unpacked } from './patterns.js';
import { Scopes } from './scopes.js';
import { isFunction, namesIn, type Parents, suspends, unwrap } from './tree.js';

const thunk = (node: Code): Code => js`() => (${node})`;
const slot = (node: MemberExpression): Code => js`@slot(${node.object}, ${keyOf(node)})`;
const stampOf = (block: AnyNode): string => `$born${block.start}`;
const isNamed = (node: AnyNode): boolean => node.type === 'Property' && !node.computed;
const PATTERNS = new Set(['ArrayPattern', 'RestElement']);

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
      const target =
        node.type === 'AssignmentExpression' ? node.left : node.type === 'UpdateExpression' ? node.argument : undefined;
      for (const name of namesIn(target)) this.stamped.add(this.scopes.birthplace(name, node));
    }
  }

  rewrite(node: AnyNode): Code {
    return (this.verbatim.has(node) ? undefined : (this.statement(node) ?? this.expression(node))) ?? copy(node);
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
        const shape = shapeOf((node.left.type === 'VariableDeclaration' && node.left.declarations[0]?.id) || node.left);
        return node.await
          ? undefined
          : swap(node, node.right, js` @iterate(${node.right}${shape ? `, ${quote(shape)}` : ''})`);
      }
      case 'SwitchStatement':
        return this.switch(node);
      case 'VariableDeclarator':
        return node.init ? swap(node, node.init, unpacked(node.id, node.init)) : undefined;
      case 'AssignmentPattern':
        return swap(node, node.right, unpacked(node.left, node.right));
      case 'BlockStatement': {
        const first = this.stamped.has(node) && node.body.find((each) => !('directive' in each));
        return first ? swap(node, first, js`const ${stampOf(node)} = @now(); ${first}`) : undefined;
      }
      default:
        return undefined;
    }
  }

  private switch(node: SwitchStatement): Code {
    const subject = `$subject${node.start}`;
    const cases = copy(node, (child) => {
      if (child.type !== 'SwitchCase') return 'true';
      return child.test
        ? swap(child, child.test, js` ${{ at: child.test.start }}@test(@binary("===", ${subject}, (${child.test})))`)
        : child;
    });
    return js`{ const ${subject} = (${node.discriminant}); ${cases} }`;
  }

  private expression(node: AnyNode): Code | undefined {
    const code = this.operation(node);
    // Minified code may have no space before the node, as in `return!x`.
    return code && !isFunction(node) ? [/[\w$]/.test(this.source[node.start - 1] ?? '') ? ' ' : '', code] : code;
  }

  private operation(node: AnyNode): Code | undefined {
    switch (node.type) {
      case 'BinaryExpression':
        return node.left.type === 'PrivateIdentifier'
          ? undefined
          : js`@binary(${quote(node.operator)}, ${node.left}, ${node.right})`;
      case 'LogicalExpression':
        if (suspends(node.right)) return swap(node, node.left, js`@plain(${node.left})`);
        return js`@logical(${quote(node.operator)}, ${node.left}, ${thunk(node.right)})`;
      case 'ConditionalExpression':
        if (suspends(node.consequent) || suspends(node.alternate))
          return swap(node, node.test, js`@test(${node.test})`);
        return js`@choose(${node.test}, ${thunk(node.consequent)}, ${thunk(node.alternate)})`;
      case 'UnaryExpression': {
        const operand = unwrap(node.argument);
        if (node.operator === 'void' || operand.type === 'Literal') return undefined;
        if (node.operator === 'delete')
          return isOrdinary(operand) ? js`@remove(${operand.object}, ${keyOf(operand)})` : undefined;
        // Reading an undeclared variable throws anywhere but under typeof.
        const mayBeUndeclared = node.operator === 'typeof' && operand.type === 'Identifier';
        return js`@unary(${quote(node.operator)}, ${mayBeUndeclared ? js`typeof ${operand} === "undefined" ? void 0 : ${operand}` : node.argument})`;
      }
      case 'UpdateExpression': {
        const target = unwrap(node.argument);
        const cell =
          target.type === 'Identifier'
            ? js`@cell(${target}, ($new) => ${target} = $new)`
            : isOrdinary(target) && slot(target);
        return cell
          ? this.fenced(node, target, js`@count(${cell}, ${quote(node.operator)}, ${quote(node.prefix)})`)
          : undefined;
      }
      case 'AssignmentExpression':
        return this.assignment(node);
      case 'MemberExpression':
        return this.member(node);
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

  private member(node: MemberExpression): Code | undefined {
    if (!isOrdinary(node) || this.isReference(node)) return undefined;
    const [user, operand] = this.user(node);
    const isAssigned = user && /^(?:Assignment|For(?:In|Of))/.test(user.type) && Reflect.get(user, 'left') === operand;
    const isInPattern =
      user &&
      (PATTERNS.has(user.type) ||
        (user.type === 'Property' && user.value === operand && this.parents.get(user)?.type === 'ObjectPattern'));
    if (isAssigned || isInPattern) return js`${slot(node)}.value`;
    return node.computed || keyOf(node) === '"length"' ? field(node.object, node) : undefined;
  }

  private chain(node: ChainExpression): Code | undefined {
    const { base, links } = linksOf(node);
    const isSpecial =
      base.type === 'Super' || links.some((link) => link.type === 'MemberExpression' && !isOrdinary(link));
    const callsField =
      links[0]?.type === 'CallExpression' && ['MemberExpression', 'ChainExpression'].includes(unwrap(base).type);
    if (!isSpecial && !callsField && !this.isReference(node) && !suspends(node)) return liftChain(base, links);
    for (const link of links) this.verbatim.add(link);
    return undefined;
  }

  /** `code`, after a check that the variables in `target` may be assigned here. */
  private fenced(node: AnyNode, target: AnyNode, code: Code): Code {
    return namesIn(target).reduce((inner, name) => {
      const block = this.scopes.birthplace(name, node);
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
    // Neighbours stay in one literal, unless one's key is computed: only the order of parts is certain to be kept.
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
