import type { AnyNode, CallExpression, ChainExpression, MemberExpression } from 'acorn';
import { type Code, commas, js, own, quote } from './code.js';
import { unwrap } from './tree.js';

type Link = MemberExpression | CallExpression;

const IT = own('it');
const VALUE = own('value');

/** Whether a field access can be written as a call: `super.x` and `a.#x` cannot. */
export const isOrdinary = (node: AnyNode): node is MemberExpression =>
  node.type === 'MemberExpression' && node.object.type !== 'Super' && node.property.type !== 'PrivateIdentifier';

const isPrivate = ({ property }: MemberExpression): boolean => property.type === 'PrivateIdentifier';

export const keyOf = ({ computed, property }: MemberExpression): Code =>
  computed ? js`(${property})` : quote(Reflect.get(property, 'name'));

export const spreading = (node: AnyNode): Code =>
  node.type === 'SpreadElement' ? js`...@spread(${node.argument})` : node;

export const argumentsOf = (node: { arguments: readonly AnyNode[] }): Code => commas(node.arguments.map(spreading));

/** What the callee was called in the source, for messages. */
export function nameOf(callee: AnyNode): string {
  if (callee.type === 'Identifier') return callee.name;
  if (callee.type === 'CallExpression') return `${nameOf(callee.callee)}(…)`;
  if (callee.type !== 'MemberExpression' || callee.computed) return '(…)';
  return `${nameOf(callee.object)}.${nameOf(callee.property)}`;
}

export function field(object: Code, link: MemberExpression): Code {
  const key = keyOf(link);
  // Other fields are the proxy's business, but text that holds a token has a length and characters of its own.
  const isLifted = link.computed || (key === '"length"' && !isPrivate(link));
  return isLifted ? js`@get(${object}, ${key})` : [object, '.', link.property];
}

/** A field as something that can be read and assigned to. */
export function slot(node: MemberExpression): Code {
  if (node.object.type === 'Super')
    return js`@superSlot(this, ${keyOf(node)}, (${IT}) => super[${IT}], (${IT}, ${VALUE}) => super[${IT}] = ${VALUE})`;
  if (!isPrivate(node)) return js`@slot(${node.object}, ${keyOf(node)})`;
  const access = js`${IT}.${node.property}`;
  return js`@privateSlot(${node.object}, ${keyOf(node)}, (${IT}) => ${access}, (${IT}, ${VALUE}) => ${access} = ${VALUE})`;
}

/** The method `link` of `object`, as a function that needs no `this`. */
function method(object: Code, link: MemberExpression): Code {
  const name = quote(nameOf(link));
  if (link.object.type === 'Super') return js`@methodBy(this, () => super[${keyOf(link)}], ${name})`;
  if (isPrivate(link)) return js`@methodBy(${object}, (${IT}) => ${IT}.${link.property}, ${name})`;
  return js`@method(${object}, ${keyOf(link)}, ${name})`;
}

const methodCall = (object: Code, link: MemberExpression, call: CallExpression): Code =>
  js`${method(object, link)}${{ at: link.property.start }}(${argumentsOf(call)})`;

const functionCall = (callee: Code, node: CallExpression): Code =>
  js`@fn(${callee}, ${quote(nameOf(node.callee))})${{ at: node.start }}(${argumentsOf(node)})`;

/** What a call or a tagged template calls, or `undefined` where that must stay as it is written. */
export function liftCallee(given: AnyNode): Code | undefined {
  const callee = unwrap(given);
  if (callee.type === 'MemberExpression') return [method(callee.object, callee), { at: callee.property.start }];
  // These two work only when they are called by their own names: one for the engine, one for the bundler.
  const isSpecial = callee.type === 'Identifier' && (callee.name === 'eval' || callee.name === 'require');
  if (isSpecial || callee.type === 'Super' || callee.type === 'ChainExpression') return undefined;
  return js`@fn(${given}, ${quote(nameOf(given))})${{ at: given.start }}`;
}

export function liftCall(node: CallExpression): Code | undefined {
  const callee = liftCallee(node.callee);
  if (callee) return js`${callee}(${argumentsOf(node)})`;
  if (nameOf(node.callee) === 'eval') return js`(@willEvaluate(), eval(${commas(node.arguments)}))`;
  if (unwrap(node.callee).type !== 'ChainExpression') return undefined;
  return js`${node.callee}(...@plainArguments([${argumentsOf(node)}]))`;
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
 * callback: `a?.b.c` becomes `chain(a, (it) => it.b.c)`. `isChecked` says that the first link's `?.` is seen to.
 */
export function liftChain(start: Code, [link, ...rest]: readonly Link[], isChecked = false): Code {
  if (!link) return start;
  if (link.optional && !isChecked) return js`@chain(${start}, (${IT}) => ${liftChain(IT, [link, ...rest], true)})`;
  if (link.type === 'CallExpression') return liftChain(functionCall(start, link), rest);
  const [next, ...after] = rest;
  if (next?.type !== 'CallExpression') return liftChain(field(start, link), rest);
  if (!next.optional) return liftChain(methodCall(start, link, next), after);
  // In `a.b?.()` it is the method that may be absent, and it must keep `a` as its `this`.
  const called = liftChain(js`${IT}(${argumentsOf(next)})`, after);
  return js`@chain(@bound(${start}, ${keyOf(link)}), (${IT}) => ${called})`;
}
