// Reading fields and items.
import { $trivet, holdsUnknown, refusingHost } from '@trivet/compiler/runtime';
import { type Expr, FALSE, isPlainObject, list, literal, member, pending, toExpr } from '@trivet/tracking';
import { argsOf, isConstantChoice, op, opHere } from '../expr/operations.js';
import { isLive, type Machine, unsupported } from '../symbolic/machine.js';
import { type Choice, contentOf, isCertainItem, type Segment, type Segmented } from '../values/contents.js';
import { choiceOf, opaque, readOnly } from '../values/materialise.js';
import { hasKnownItems, listExpr, remaining, segmentsOf } from '../values/segments.js';
import { take } from '../values/snapshot.js';
import { viewOf } from '../values/views.js';

export type Key = string | number;

export const isIndex = (key: unknown): boolean => /^(?:0|[1-9]\d{0,8})$/.test(String(key));

function sizeOfList({ facts }: Machine, items: Expr): Expr {
  const [map] = argsOf(items, 'Object.keys') ?? [];
  return map && facts.field(map) ? op('keyCount', map) : member(items, 'length');
}

export function lengthOf(machine: Machine, segments: readonly Segment[]): unknown {
  const certain = segments.filter(isCertainItem).length;
  if (certain === segments.length) return certain;
  const sizeOf = ({ when, list: items }: Segment): Expr => {
    const size = items ? sizeOfList(machine, items) : literal(1);
    return when.kind === 'literal' ? size : { kind: 'conditional', test: when, yes: size, no: literal(0) };
  };
  const sizes = segments.filter((segment) => !isCertainItem(segment)).map(sizeOf);
  const terms = certain > 0 ? [literal(certain), ...sizes] : sizes;
  const [first = literal(0), second] = terms;
  return machine.result(second ? opHere('sum', list(terms)) : first);
}

/** The item at `index`, which keeps its identity as long as the items before it are known. */
function itemAt(machine: Machine, segments: readonly Segment[], index: number): unknown {
  const [first] = segments;
  if (!first) return undefined;
  if (segments.slice(0, index + 1).every(isCertainItem)) return segments[index]?.item;
  if (hasKnownItems(segments) && index < 3) {
    const rest = segments.slice(1);
    const taken = (): unknown => (index === 0 ? first.item : itemAt(machine, rest, index - 1));
    return machine.explorer.choose(first.when, taken, () => itemAt(machine, rest, index));
  }
  for (const { item } of segments) take(item);
  return pending(member(listExpr(segments), index));
}

/** A field of a choice or of a list that depends on the spec. */
export function readContent(machine: Machine, content: Choice | Segmented, key: Key): unknown {
  if (content.kind === 'choice') return machine.split(content, (side) => $trivet.get(side, key));
  const segments = remaining(content.segments, machine.facts);
  if (key === 'length') return lengthOf(machine, segments);
  return isIndex(key) ? itemAt(machine, segments, Number(key)) : Reflect.get(Array.prototype, key);
}

/** `object[key]` for a symbolic expression and a known key. `result` is the plain field access. */
export function readMember(machine: Machine, given: Expr, key: Key, result: Expr): unknown {
  // A field of a choice has been taken from each side already.
  const object = result.kind === 'member' || machine.explorer.tries > 0 ? machine.dereferenced(given, key) : given;
  if (typeof key === 'number' && machine.typeOf(pending(object)).type === 'string') {
    const isInside = op('>', member(object, 'length'), literal(key));
    return machine.explorer.choose(isInside, () => pending(opHere('.charAt', object, literal(key))));
  }
  // The last parts of a merge may be known to have the key, or to lack it.
  const parts = [...(argsOf(object, 'merge') ?? [])];
  for (let last = parts.at(-1); last?.kind === 'object' && last.hasKnownKeys; last = parts.at(-1)) {
    if (last.fields.some(([name]) => name === String(key))) return readOnly(member(last, key), machine.facts);
    parts.pop();
  }
  return readOnly(object === given ? result : member(object, key), machine.facts);
}

/** `table[key]` as one branch for each key that the table has. */
export function lookUp(
  machine: Machine,
  keys: readonly unknown[],
  key: unknown,
  rowOf: (key: unknown) => unknown,
): unknown {
  const field = machine.facts.field(machine.operand(key));
  const possible = field?.schema.enum && !field.isOptional ? field.schema.enum : undefined;
  return machine.explorer.join(() => {
    const isIt = (each: unknown): boolean => $trivet.test($trivet.binary('===', key, each));
    if (possible) return rowOf(possible.slice(0, -1).find(isIt) ?? possible.at(-1));
    const index = keys.findIndex(isIt);
    return index < 0 ? undefined : rowOf(keys[index]);
  });
}

const isScalar = (value: unknown): boolean => ['string', 'number', 'boolean'].includes(typeof value);

function readComputed(machine: Machine, object: unknown, key: unknown): unknown {
  const name = machine.operand(key);
  const choice = isConstantChoice(name) ? choiceOf(key, machine.facts) : machine.hardChoice(key);
  if (choice) return machine.split(choice, (side) => $trivet.get(object, side));
  const isText = typeof object === 'string' || machine.typeOf(object).type === 'string';
  if (isText) return $trivet.get($trivet.method(object, 'split', 'split')(''), key);

  const field = machine.facts.field(name);
  const members = field?.isOptional ? undefined : field?.schema.enum;
  const isTable = !opaque(object) && !Array.isArray(object);
  const isFlat =
    isTable && isPlainObject(object) && Object.values(object).every((value) => isScalar(value) && !holdsUnknown(value));
  if (isTable && !isFlat) {
    if (!members && !isPlainObject(object)) unsupported('A computed field of an instance of a class');
    const text = members || machine.typeOf(key).type === 'string' ? key : `${key}`;
    return lookUp(machine, Object.keys(object as object), text, (each) => $trivet.get(object, each));
  }
  const isTotal = isTable && members?.every((each) => Object.hasOwn(object as object, each as string));
  return pending(opHere(isTotal ? 'entry' : 'get', isFlat ? toExpr(object) : take(object), name));
}

/** `object[key]`, where one of the two is not plain. */
export function readField(machine: Machine, object: unknown, key: unknown): unknown {
  const content = contentOf(object);
  if (content?.kind === 'choice') return machine.split(content, (side) => $trivet.get(side, key));
  if (typeof key === 'symbol') return Reflect.get(Object(object), key);
  if (isLive(object) || isLive(key)) return refusingHost.operate('[]', [object, key]);
  if (opaque(key)) return readComputed(machine, object, key);
  if (content) return readContent(machine, content, key as Key);
  return Reflect.get(
    typeof object === 'string' && opaque(object) ? pending(toExpr(object)) : Object(object),
    key as Key,
  );
}

function hasPosition(items: unknown, key: unknown): unknown {
  const keys = $trivet.method($trivet.keys(items), 'concat', 'concat')('length');
  return $trivet.method(keys, 'includes', 'includes')(`${key}`);
}

/** `key in object`, or with `isInherited` off, `Object.hasOwn`. */
export function hasKey(machine: Machine, object: unknown, key: unknown, isInherited: boolean): unknown {
  if (!opaque(key) && isInherited && (key as string) in Object.prototype) return true;
  if (typeof key === 'symbol') return key in (machine.typeOf(object).type === 'list' ? [] : {});
  if (segmentsOf(object, machine.facts)) {
    if (opaque(key)) return hasPosition(object, key);
    if (isIndex(key)) return $trivet.binary('<', Number(key), $trivet.get(object, 'length'));
    return isInherited ? (key as string) in [] : key === 'length';
  }
  const view = viewOf(object, machine.facts);
  if (!view) return machine.result(opHere('in', machine.operand(key), machine.operand(object)));
  const has = (name: unknown): unknown => machine.answer(view.has.get(String(name)) ?? FALSE);
  if (!opaque(key)) return has(key);
  const text = machine.typeOf(key).type === 'string' ? key : `${key}`;
  return $trivet.logical('??', lookUp(machine, [...view.has.keys()], text, has), () => false);
}
