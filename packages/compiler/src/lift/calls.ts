import type { AnyNode, CallExpression, ChainExpression, MemberExpression } from 'acorn';
import { type Code, commas, js, quote } from './code.js';
import { unwrap } from './tree.js';

type Link = MemberExpression | CallExpression;

/** Whether a field access can be written as a call: `super.x` and `a.#x` cannot. */
export const isOrdinary = (node: AnyNode): node is MemberExpression =>
  node.type === 'MemberExpression' && node.object.type !== 'Super' && node.property.type !== 'PrivateIdentifier';

export const keyOf = ({ computed, property }: MemberExpression): Code =>
  computed ? js`(${property})` : quote(Reflect.get(property, 'name'));

export const spreading = (node: AnyNode): Code =>
  node.type === 'SpreadElement' ? js`...@spread(${node.argument})` : node;

/** What the callee was called in the source, for the error when it is no function. */
export function nameOf(callee: AnyNode): string {
  if (callee.type === 'Identifier') return callee.name;
  if (callee.type !== 'MemberExpression' || callee.computed) return '(…)';
  return `${nameOf(callee.object)}.${nameOf(callee.property)}`;
}

export function field(object: Code, link: MemberExpression): Code {
  const key = keyOf(link);
  // Other fields are the proxy's business, but text that holds a token has a length and characters of its own.
  return link.computed || key === '"length"' ? js`@get(${object}, ${key})` : [object, '.', link.property];
}

const methodCall = (object: Code, link: MemberExpression, { arguments: args }: CallExpression): Code =>
  js`@method(${object}, ${keyOf(link)}, ${quote(nameOf(link))})${{ at: link.property.start }}(${commas(args.map(spreading))})`;

const functionCall = (callee: Code, node: CallExpression): Code =>
  js`@fn(${callee}, ${quote(nameOf(node.callee))})${{ at: node.start }}(${commas(node.arguments)})`;

export function liftCall(node: CallExpression): Code | undefined {
  const callee = unwrap(node.callee);
  if (isOrdinary(callee)) return methodCall(callee.object, callee, node);
  // These two work only when they are called by their own names: one for the engine, one for the bundler.
  const isSpecial = callee.type === 'Identifier' && (callee.name === 'eval' || callee.name === 'require');
  if (isSpecial || ['Super', 'MemberExpression', 'ChainExpression'].includes(callee.type)) return undefined;
  return functionCall(node.callee, node);
}

/** The start of an optional chain, and the accesses and calls that follow it. */
export function linksOf({ expression }: ChainExpression): { base: AnyNode; links: Link[] } {
  const links: Link[] = [];
  let base: AnyNode = expression;
  while (base.type === 'MemberExpression' || base.type === 'CallExpression') {
    links.unshift(base);
    base = base.type === 'MemberExpression' ? base.object : base.callee;
  }
  return { base, links };
}

/**
 * `start` followed by `links`. Whatever follows a `?.` is skipped if the value before it is absent, so it moves into a
 * callback: `a?.b.c` becomes `chain(a, ($it) => $it.b.c)`. `isChecked` says that the first link's `?.` is seen to.
 */
export function liftChain(start: Code, [link, ...rest]: readonly Link[], isChecked = false): Code {
  if (!link) return start;
  if (link.optional && !isChecked) return js`@chain(${start}, ($it) => ${liftChain('$it', [link, ...rest], true)})`;
  if (link.type === 'CallExpression') return liftChain(functionCall(start, link), rest);
  const [next, ...after] = rest;
  if (next?.type !== 'CallExpression') return liftChain(field(start, link), rest);
  if (!next.optional) return liftChain(methodCall(start, link, next), after);
  // In `a.b?.()` it is the method that may be absent, and it must keep `a` as its `this`.
  const called = liftChain(js`$it(${commas(next.arguments)})`, after);
  return js`@chain(@bound(${start}, ${keyOf(link)}), ($it) => ${called})`;
}
