import type { AnyNode } from 'acorn';
import type { Shape, Slot } from '../runtime/unpack.js';
import { type Code, js, quote } from './code.js';

function slotOf(position: number, target: AnyNode): Slot | undefined {
  const key = String(position);
  if (target.type !== 'AssignmentPattern') {
    const inner = shapeOf(target.type === 'RestElement' ? target.argument : target);
    return inner && { key, inner };
  }
  const { right } = target;
  const isScalar = right.type === 'Literal' && ['string', 'number', 'boolean'].includes(typeof right.value);
  // A shape is written out as JSON, which has no Infinity.
  const constant = isScalar && right.value !== Number.POSITIVE_INFINITY ? right.value : undefined;
  return { key, hasDefault: true, constant, inner: shapeOf(target.left) };
}

/** Whether a parameter or an element does anything that a proxy cannot see. */
export const needsUnpacking = (target: AnyNode): boolean => slotOf(0, target) !== undefined;

export function listShape(elements: readonly (AnyNode | null)[]): Shape {
  const slots = elements.flatMap((element, index) => (element && slotOf(index, element)) ?? []);
  return { size: elements.length, rest: elements.at(-1)?.type === 'RestElement', slots };
}

/** A list or a text that stands for an unknown one has a length and items of its own, which no proxy hides. */
function needsLookUp(property: AnyNode): boolean {
  if (property.type !== 'Property') return false;
  const name: unknown = Reflect.get(property.key, property.key.type === 'Identifier' ? 'name' : 'value');
  return property.computed || /^(?:length|\d+)$/.test(String(name));
}

/** What a pattern does that a proxy cannot see, if anything: defaults, a rest, computed keys, and taking a list apart. */
export function shapeOf(pattern: AnyNode): Shape | undefined {
  if (pattern.type === 'ArrayPattern') return listShape(pattern.elements);
  if (pattern.type !== 'ObjectPattern') return undefined;
  const { properties } = pattern;
  const slots = properties.flatMap((each, index) => (each.type === 'Property' && slotOf(index, each.value)) || []);
  const rest = properties.at(-1)?.type === 'RestElement';
  return slots.length > 0 || rest || properties.some(needsLookUp) ? { rest, slots, isByPosition: true } : undefined;
}

function innerPatterns(pattern: AnyNode): readonly (AnyNode | null)[] {
  switch (pattern.type) {
    case 'ArrayPattern':
      return pattern.elements;
    case 'ObjectPattern':
      return pattern.properties.map((each) => (each.type === 'Property' ? each.value : each));
    case 'AssignmentPattern':
      return [pattern.left];
    case 'RestElement':
      return [pattern.argument];
    default:
      return [];
  }
}

/**
 * JavaScript itself would build the value of a `...rest`, and could not leave out what the spec leaves out. So in a
 * pattern that is unpacked, the rest becomes one more field or item, which the runtime supplies:
 *
 *     { a, ...others }    becomes    { a, [REST]: others }
 *     [a, ...others]      becomes    [a, others]
 */
export class Patterns {
  private readonly rests = new Map<AnyNode, Code>();
  private readonly unpackedNodes = new Set<AnyNode>();

  /** Notes that the runtime will hand `pattern` its value. */
  adopt(pattern: AnyNode): void {
    this.unpackedNodes.add(pattern);
    for (const inner of innerPatterns(pattern)) {
      if (inner?.type === 'RestElement') {
        this.rests.set(inner, pattern.type === 'ArrayPattern' ? inner.argument : js`[@REST]: ${inner.argument}`);
      }
      if (inner) this.adopt(inner);
    }
  }

  /** `value`, as a view that `pattern` can take apart whether or not it is known. */
  unpacked(pattern: AnyNode, value: Code): Code {
    const shape = shapeOf(pattern);
    if (!shape) return value;
    this.adopt(pattern);
    return js`@unpack(${value}, ${quote(shape)})`;
  }

  /** What a part of a pattern becomes. */
  rewrite(node: AnyNode): Code | undefined {
    if (node.type !== 'AssignmentPattern') return this.rests.get(node);
    return this.unpackedNodes.has(node) ? js`${node.left} = ${this.unpacked(node.left, node.right)}` : undefined;
  }
}
