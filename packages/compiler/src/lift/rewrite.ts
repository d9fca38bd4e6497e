import type {
  AnyNode,
  AssignmentExpression,
  ChainExpression,
  MemberExpression,
  ObjectExpression,
  Property,
  SpreadElement,
  TemplateLiteral,
  UnaryExpression,
  UpdateExpression,
} from 'acorn';
import {
  argumentsOf,
  field,
  isOrdinary,
  keyOf,
  liftCall,
  liftCallee,
  liftChain,
  linksOf,
  nameOf,
  slot,
  spreading,
} from './calls.js';
import { type Code, commas, copy, js, own, quote, swap, thunk } from './code.js';
import type { Context } from './context.js';
import { Functions, isTiedToItsLiteral } from './functions.js';
import { ModuleRewriter } from './module.js';
import { shapeOf } from './patterns.js';
import { Statements } from './statements.js';
import { isFunction, unwrap } from './tree.js';

const VALUE = own('value');
const isNamed = (node: AnyNode): boolean => node.type === 'Property' && !node.computed;
const isLogical = (operator: string): boolean => ['&&', '||', '??'].includes(operator);
const ASSIGNS_TO_LEFT = new Set(['AssignmentExpression', 'AssignmentPattern', 'ForInStatement', 'ForOfStatement']);

/** Decides what each node of one program becomes. Every rewrite is plain JavaScript on plain values. */
export class Rewriter {
  readonly module: ModuleRewriter | undefined;
  private readonly statements: Statements;
  private readonly functions: Functions;
  /** The links of optional chains that stay as they are. */
  private readonly verbatim = new Set<AnyNode>();

  constructor(private readonly context: Context) {
    this.statements = new Statements(context);
    this.functions = new Functions(context);
    this.module = context.file && new ModuleRewriter(context, context.file, this.functions.digest);
  }

  rewrite(node: AnyNode): Code {
    if (this.verbatim.has(node)) return this.verbatimLink(node);
    if (isFunction(node)) return this.functions.function(node);
    const code =
      this.module?.rewrite(node) ??
      this.statements.rewrite(node) ??
      this.context.patterns.rewrite(node) ??
      this.expression(node);
    // Minified code may have no space before an expression, as in `return!x`.
    const followsWord = /[\w$]/.test(this.context.source[node.start - 1] ?? '');
    return code && followsWord ? [' ', code] : (code ?? copy(node));
  }

  private expression(node: AnyNode): Code | undefined {
    const { flow } = this.context;
    switch (node.type) {
      case 'BinaryExpression':
        if (node.left.type === 'PrivateIdentifier') return js`${node.left} in @plain(${node.right}, "in")`;
        return js`@binary(${quote(node.operator)}, ${node.left}, ${node.right})`;
      case 'LogicalExpression':
        if (flow.isAnchored(node.right)) return swap(node, node.left, js`@decided(${node.left})`);
        return js`@logical(${quote(node.operator)}, ${node.left}, ${thunk(node.right)})`;
      case 'ConditionalExpression':
        if (flow.isAnchored(node.consequent) || flow.isAnchored(node.alternate))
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
      case 'TaggedTemplateExpression':
        return [liftCallee(node.tag) ?? node.tag, copy(node.quasi)];
      case 'TemplateLiteral':
        return this.template(node);
      case 'ChainExpression':
        return this.chain(node);
      case 'NewExpression':
        return js`@construct(${node.callee}, [${argumentsOf(node)}], ${quote(nameOf(node.callee))})`;
      case 'ArrayExpression':
        return js`@array(${copy(node, spreading)})`;
      case 'ObjectExpression':
        return this.object(node);
      case 'ClassDeclaration':
      case 'ClassExpression':
        return this.functions.class(node);
      case 'YieldExpression':
        return node.delegate && node.argument ? js`yield* @iterate(${node.argument})` : undefined;
      case 'Literal':
        // A regular expression remembers where it stopped.
        return node.regex && /[gy]/.test(node.regex.flags) ? js`@made(${copy(node)})` : undefined;
      default:
        return undefined;
    }
  }

  private template(node: TemplateLiteral): Code {
    return copy(node, (child) => (child.type === 'TemplateElement' ? undefined : js`@text((${child}))`));
  }

  private unary({ operator, argument }: UnaryExpression): Code | undefined {
    const operand = unwrap(argument);
    if (operator === 'void' || operand.type === 'Literal') return undefined;
    if (operator === 'delete') return this.deletion(operand);
    if (operator !== 'typeof' || operand.type !== 'Identifier') return js`@unary(${quote(operator)}, ${argument})`;
    // Reading an undeclared variable throws anywhere but under typeof.
    return js`@unary("typeof", typeof ${operand} === "undefined" ? void 0 : ${operand})`;
  }

  private deletion(operand: AnyNode): Code | undefined {
    if (isOrdinary(operand)) return js`@remove(${operand.object}, ${keyOf(operand)})`;
    if (operand.type !== 'ChainExpression' || !isOrdinary(operand.expression)) return undefined;
    const { base, links } = linksOf(operand);
    if (!this.canLift(operand)) return undefined;
    return js`@remove(${liftChain(base, links.slice(0, -1))}, ${thunk(keyOf(operand.expression))}, true)`;
  }

  private count(node: UpdateExpression): Code | undefined {
    const target = unwrap(node.argument);
    const counted = (cell: Code): Code => js`@count(${cell}, ${quote(node.operator)}, ${quote(node.prefix)})`;
    if (target.type === 'MemberExpression') return counted(slot(target));
    const cell = js`@cell(${target}, (${VALUE}) => ${target} = ${VALUE})`;
    return this.context.variables.announced(node, target, counted(cell));
  }

  /** The node that uses `node`, past any parentheses, and what it sees in its place. */
  private user(node: AnyNode): [user: AnyNode | undefined, operand: AnyNode] {
    const parent = this.context.parents.get(node);
    return parent?.type === 'ParenthesizedExpression' ? this.user(parent) : [parent, node];
  }

  /** Whether `node` is called or deleted, where it matters that it is written as a field access. */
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
    if (user.type !== 'Property') return user.type === 'ArrayPattern' || user.type === 'RestElement';
    return user.value === operand && this.context.parents.get(user)?.type === 'ObjectPattern';
  }

  private fieldAccess(node: MemberExpression): Code | undefined {
    if (this.isTarget(node)) return js`${slot(node)}.value`;
    if (!isOrdinary(node) || this.isReference(node)) return undefined;
    return node.computed || keyOf(node) === '"length"' ? field(node.object, node) : undefined;
  }

  private canLift(node: ChainExpression): boolean {
    const { base, links } = linksOf(node);
    // In `(a.b)?.()` and `a.#b?.()` the call still has `a` for its `this`.
    const callsField =
      links[0]?.type === 'CallExpression' && ['MemberExpression', 'ChainExpression'].includes(unwrap(base).type);
    const callsPrivate = links.some(
      (link) =>
        link.type === 'CallExpression' &&
        link.optional &&
        link.callee.type === 'MemberExpression' &&
        !isOrdinary(link.callee),
    );
    return base.type !== 'Super' && !callsField && !callsPrivate && !this.context.flow.isAnchored(node);
  }

  private chain(node: ChainExpression): Code | undefined {
    const { base, links } = linksOf(node);
    if (this.canLift(node) && !this.isReference(node)) return liftChain(base, links);
    for (const link of links) this.verbatim.add(link);
    // JavaScript's own `?.` takes every Pending for present, so none may come out of the chain or go into its calls.
    return this.isReference(node) ? undefined : js`@plain(${copy(node)}, "this ?.")`;
  }

  private verbatimLink(node: AnyNode): Code {
    if (node.type !== 'CallExpression') return copy(node);
    return js`${node.callee}${node.optional ? '?.' : ''}(...@plainArguments([${argumentsOf(node)}]))`;
  }

  private assignment(node: AssignmentExpression): Code | undefined {
    const { flow, variables } = this.context;
    const { right } = node;
    const target = unwrap(node.left);
    const operator = node.operator.slice(0, -1);
    const announced = (code: Code): Code => variables.announced(node, target, code);
    if (operator === '') return announced(this.plainAssignment(node));

    const isAnchored = flow.isAnchored(right);
    if (target.type === 'MemberExpression') {
      if (!isAnchored) return js`@update(${slot(target)}, ${quote(operator)}, ${thunk(right)})`;
      return isLogical(operator) ? undefined : js`@updating(${slot(target)}, ${quote(operator)})(${right})`;
    }
    if (!isLogical(operator)) return announced(js`${target} = @binary(${quote(operator)}, ${target}, ${right})`);
    const assignment = announced(js`${target} = ${right}`);
    if (isAnchored) return js`(@decided(${target}) ${operator} ${assignment})`;
    return js`@logical(${quote(operator)}, ${target}, ${thunk(assignment)})`;
  }

  private plainAssignment(node: AssignmentExpression): Code {
    const { flow, patterns } = this.context;
    const { left, right } = node;
    if (!shapeOf(left)) return copy(node);
    if (this.user(node)[0]?.type === 'ExpressionStatement') return swap(node, right, patterns.unpacked(left, right));
    if (flow.isAnchored(left)) return swap(node, right, js`@plain(${right}, "this pattern")`);
    // The unpacked view must not be the value of the expression.
    return js`((${VALUE}) => (${left} = ${patterns.unpacked(left, VALUE)}, ${VALUE}))(${right})`;
  }

  private object(node: ObjectExpression): Code {
    if (node.properties.every(isNamed)) return js`@made(${copy(node)})`;
    if (node.properties.some((each) => isTiedToItsLiteral(each, this.context.source))) {
      const checked = (each: AnyNode): Code | undefined =>
        each.type === 'SpreadElement' ? js`...@plainFields(${each.argument})` : undefined;
      return js`@plainFields(@made(${copy(node, checked)}))`;
    }
    // A spread or a computed key may be unknown, so each becomes a part of its own, for the runtime to join in order:
    // `{ a, b, ...c, [d]: e }` becomes `object([{ a, b }, copy(c), { [key(d)]: e }])`.
    const runs: (Property | SpreadElement)[][] = [];
    for (const each of node.properties) {
      const last = runs.at(-1);
      if (last && isNamed(each) && last.every(isNamed)) last.push(each);
      else runs.push([each]);
    }
    const parts = runs.map((run) => {
      const [first] = run;
      if (first?.type === 'SpreadElement') return js`@copy(${first.argument})`;
      return first?.computed ? js`{ ${swap(first, first.key, js`@key(${first.key})`)} }` : js`{ ${commas(run)} }`;
    });
    return js`@object([${commas(parts)}], false)`;
  }
}
