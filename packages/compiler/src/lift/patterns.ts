import type { AnyNode, Pattern } from 'acorn';
import type { Shape, Slot } from '../runtime/unpack.js';
import { type Code, commas, copy, js, quote } from './code.js';
import { childrenOf } from './tree.js';

function slotOf(key: string, target: AnyNode): Slot | undefined {
  if (target.type !== 'AssignmentPattern') {
    const inner = shapeOf(target);
    return inner && { key, inner };
  }
  const { right } = target;
  const isScalar = right.type === 'Literal' && ['string', 'number', 'boolean'].includes(typeof right.value);
  // A shape is written out as JSON, which has no Infinity.
  const constant = isScalar && right.value !== Number.POSITIVE_INFINITY ? right.value : undefined;
  return { key, hasDefault: true, constant, inner: shapeOf(target.left) };
}

function listShape(elements: readonly (AnyNode | null)[]): Shape {
  const slots = elements.flatMap((element, index) => (element && slotOf(String(index), element)) ?? []);
  return { size: elements.length, rest: elements.at(-1)?.type === 'RestElement', slots };
}

/** What a pattern does that a proxy cannot see, if anything: defaults, and taking a list apart. */
export function shapeOf(pattern: AnyNode): Shape | undefined {
  if (pattern.type === 'ArrayPattern') return listShape(pattern.elements);
  if (pattern.type !== 'ObjectPattern') return undefined;
  const slots = pattern.properties.flatMap((property) => {
    if (property.type !== 'Property' || property.computed) return [];
    const { key } = property;
    return slotOf(key.type === 'Identifier' ? key.name : String(Reflect.get(key, 'value')), property.value) ?? [];
  });
  return slots.length > 0 ? { slots } : undefined;
}

export function unpacked(pattern: AnyNode, value: Code): Code {
  const shape = shapeOf(pattern);
  return shape ? js`@unpack(${value}, ${quote(shape)})` : value;
}

/**
 * A parameter's default or pattern sees its argument before any code of the function runs, so there is nowhere to call
 * `unpack`. Moving the pattern into the body would change its scope, its order of evaluation and the function's length.
 * So it stays in the parameter list, inside a rest parameter:
 *
 *     (a, b = 1) => …    becomes    (a, $param1 = void 0, ...{ $: [b = 1] = unpack([$param1], shape) }) => …
 *
 * The rest is a list and has no field `$`, so that field's default always runs. It can see the parameters before it.
 * `= void 0` keeps `$param1` out of the function's length, as `= 1` kept `b`.
 */
export function liftParameters(node: AnyNode & { params: Pattern[]; body: AnyNode }, source: string): Code | undefined {
  const first = node.params.findIndex((param) => slotOf('', param));
  const moved = node.params.slice(first);
  const [start, end] = [moved[0], moved.at(-1)];
  if (first < 0 || !start || !end || end.type === 'RestElement') return undefined;

  const names = moved.map((_, index) => `$param${first + index}`);
  const declared = names.map((name, index) => (moved[index]?.type === 'AssignmentPattern' ? `${name} = void 0` : name));
  const list = js`${commas(declared)}, ...{ $: [${commas(moved)}] = @unpack([${commas(names)}], ${quote(listShape(moved))}) }`;
  const before = childrenOf(node).filter((child) => child.end <= start.start);
  // No comma may follow a rest parameter.
  const trailingComma = /^\s*,/.exec(source.slice(end.end, node.body.start))?.[0].length ?? 0;
  const head = copy({ type: 'Program', start: node.start, end: start.start, body: before } as AnyNode);
  return [head, list, { from: end.end + trailingComma, to: node.body.start }, node.body];
}
