import { createHash } from 'node:crypto';
import type { AnyNode, Class, Pattern } from 'acorn';
import { type Code, commas, copy, js, own, quote, swap } from './code.js';
import type { Context } from './context.js';
import { listShape, needsUnpacking } from './patterns.js';
import { childrenOf, descendantsOf, type FunctionNode, isFunction, namesIn } from './tree.js';

interface Parameters {
  /** The function as far as its body. */
  readonly head: Code;
  /** The statement that binds the parameters which had to move into the body. */
  readonly binding: Code;
}

const isDirective = (node: AnyNode): boolean => 'directive' in node;

/** Rewrites functions and classes. */
export class Functions {
  /** Tells this source from all others. */
  readonly digest: string;

  constructor(private readonly context: Context) {
    this.digest = createHash('sha256').update(context.source).digest('hex').slice(0, 12);
  }

  /**
   * Reads a field of the runtime that does not exist, and so does nothing. Its name is a note in the function's text,
   * from which the runtime learns that the function was lifted, whose it is, where its source stands, and where its rest
   * parameter starts.
   */
  private mark(node: AnyNode): Code {
    const { file, parents } = this.context;
    const parent = parents.get(node);
    const isMethod = parent?.type === 'MethodDefinition' || (parent?.type === 'Property' && parent.value === node);
    const hasKeyword = parent?.type === 'Property' && !parent.method && parent.kind === 'init';
    const start = isMethod && !hasKeyword ? parent.start : node.start;
    return js`@$${file?.isPackage ? 'package' : 'user'}_${this.digest}_${String(start)}_${String(node.end)}${this.restNote(node)}`;
  }

  private restNote(node: AnyNode): string {
    const last = isFunction(node) ? node.params.at(-1) : undefined;
    const usesArguments = (): boolean => this.context.source.slice(node.start, node.end).includes('arguments');
    const isPlainRest = last?.type === 'RestElement' && last.argument.type === 'Identifier' && !usesArguments();
    return isPlainRest ? `_rest${(node as FunctionNode).params.length - 1}` : '';
  }

  /** A class's first field notes that the instance is new, before any other code of the class can change it. */
  class(node: Class & AnyNode): Code {
    const { body } = node;
    const field = js`{ #${own('new')} = (${this.mark(node)}, @made(this)); `;
    return swap(node, body, [field, copy({ ...body, start: body.start + 1 })]);
  }

  function(node: FunctionNode): Code {
    const { flow, variables } = this.context;
    const { head, binding } = this.parameters(node);
    const last = node.params.at(-1);
    const rest = last?.type === 'RestElement' && last.argument.type === 'Identifier' ? last.argument.name : undefined;
    const prologue = [
      variables.stamp(node),
      binding,
      rest ? js`${rest} = @array(${rest}); ` : '',
      this.mayConstruct(node) ? js`if (new.target) @made(this); ` : '',
    ];
    const { body } = node;
    if (body.type !== 'BlockStatement') {
      if (prologue.every((part) => part === '')) return js`${head}(${this.mark(node)}, ${body})`;
      return js`${head}{ ${this.mark(node)}; ${prologue}return (${body}); }`;
    }

    // A directive says 'use strict', which all lifted code is anyway, and may not stand beside a rewritten parameter.
    const block = copy(body, (child) => (isDirective(child) ? '' : undefined));
    const statements = js`{ ${variables.stamp(body)}${block} }`;
    const isJoined = flow.returnsEarly(node) && !flow.isAnchored(body);
    const run = isJoined ? js`return @join(() => ${statements});` : statements;
    return js`${head}{ ${this.mark(node)}; ${prologue}{ ${this.hoisted(node)}${run} } }`;
  }

  /** A `var` in a callback would belong to the callback. So all are declared here, and become assignments. */
  private hoisted(node: FunctionNode): Code {
    const parameters = node.params.flatMap(namesIn);
    const names = this.context.scopes.varsOf(node).filter((name) => !parameters.includes(name));
    return names.length > 0 ? js`let ${commas(names)}; ` : '';
  }

  private mayConstruct(node: FunctionNode): boolean {
    const parent = this.context.parents.get(node);
    const isMethod = parent?.type === 'MethodDefinition' || (parent?.type === 'Property' && parent.method);
    if (node.type === 'ArrowFunctionExpression' || isMethod) return false;
    return this.context.source.slice(node.body.start, node.end).includes('this');
  }

  /**
   * A parameter's default or pattern sees its argument before any code of the function runs, so there is nowhere to call
   * `unpack`. Moving the pattern into the body would put off its evaluation in a generator. So it stays in the parameter
   * list, inside a rest parameter:
   *
   *     (a, b = 1) => …    becomes    (a, param1 = void 0, ...{ $: [b = 1] = unpack([param1], shape) }) => …
   *
   * The rest is a list and has no field `$`, so that field's default always runs. It can see the parameters before it.
   * `= void 0` keeps `param1` out of the function's length, as `= 1` kept `b`. Only a function that has a rest parameter
   * already, or a setter, which may have none, binds its patterns in the body.
   */
  private parameters(node: FunctionNode): Parameters {
    const { patterns, source, parents } = this.context;
    const upTo = (end: number): Code => {
      const before = childrenOf(node).filter((child) => child.end <= end);
      return copy({ type: 'Program', start: node.start, end, body: before } as AnyNode);
    };
    const first = node.params.findIndex(needsUnpacking);
    const moved = node.params.slice(first);
    const [start, end] = [moved[0], moved.at(-1)];
    if (first < 0 || !start || !end) return { head: upTo(node.body.start), binding: '' };

    const hasRest = end.type === 'RestElement';
    const targets = moved.map((each): Pattern => (each.type === 'RestElement' ? each.argument : each));
    for (const target of targets) patterns.adopt(target);
    const names = moved.map((_, index) => own(`param${first + index}`));
    const declared = names.map((name, index) => {
      if (moved[index]?.type === 'RestElement') return `...${name}`;
      return moved[index]?.type === 'AssignmentPattern' ? `${name} = void 0` : name;
    });
    const unpacking = js`[${commas(targets)}] = @unpack([${commas(names)}], ${quote(listShape(targets))})`;
    // No comma may follow a rest parameter.
    const trailingComma = /^\s*,/.exec(source.slice(end.end, node.body.start))?.[0].length ?? 0;
    const tail = { from: end.end + trailingComma, to: node.body.start };

    const isSetter = Reflect.get(parents.get(node) ?? {}, 'kind') === 'set';
    if (hasRest || isSetter)
      return { head: [upTo(start.start), commas(declared), tail], binding: js`let ${unpacking}; ` };
    return { head: [upTo(start.start), js`${commas(declared)}, ...{ $: ${unpacking} }`, tail], binding: '' };
  }
}

/** Whether an object literal has a part that works only in the very object that it is written in. */
export function isTiedToItsLiteral(property: AnyNode, source: string): boolean {
  if (property.type !== 'Property') return false;
  if (property.kind !== 'init') return true;
  if (property.method) return descendantsOf(property.value).some(({ type }) => type === 'Super');
  return (
    !property.computed && !property.shorthand && /^["']?__proto__/.test(source.slice(property.start, property.key.end))
  );
}
