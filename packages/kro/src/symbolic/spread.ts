import { isClosed } from '@trivet/core/schema';
import { ABSENT, type Expr, type Field, member, record } from '@trivet/tracking';
import type { Facts } from './facts.js';
import { choice } from './merge.js';
import { argsOf, opHere, withFallback } from './operations.js';

/** The parts that an object was spread from. They tell a key that it lacks from one that is set to undefined. */
const origins = new WeakMap<Expr, readonly Expr[]>();

/** The keys that spreading `part` may add, or `undefined` for a map. */
function keysOf(part: Expr, facts: Facts): string[] | undefined {
  if (part.kind === 'literal') return [];
  if (part.kind === 'object')
    return part.fields.every(([key]) => typeof key === 'string')
      ? part.fields.map(([key]) => key as string)
      : undefined;
  if (part.kind === 'conditional') {
    // The `no` of `test && { … }` is the falsy test itself, which adds nothing.
    const [yes, no] = [keysOf(part.yes, facts), part.no === part.test ? [] : keysOf(part.no, facts)];
    return yes && no && [...yes, ...no];
  }
  const schema = facts.field(part)?.schema;
  return schema && isClosed(schema) ? Object.keys(schema.properties ?? {}) : undefined;
}

/** The value of `key` after `part` is spread over an object in which it was `before`. */
function valueAfter(part: Expr, key: string, before: Expr, facts: Facts): Expr {
  if (!keysOf(part, facts)?.includes(key)) return before;
  const parts = origins.get(part);
  if (parts) return parts.reduce((value, each) => valueAfter(each, key, value, facts), before);
  if (part.kind === 'conditional') {
    const no = part.no === part.test ? before : valueAfter(part.no, key, before, facts);
    return choice(facts, part.test, valueAfter(part.yes, key, before, facts), no);
  }
  const value = member(part, key);
  return part.kind === 'object' || before === ABSENT ? value : facts.restrict(withFallback(value, before));
}

/** `{ ...a, ...b }`: an object with known keys where all parts have them, and otherwise a merge. */
export function spread(given: readonly Expr[], facts: Facts): Expr {
  const parts = given.flatMap(
    (part) => origins.get(part) ?? argsOf(part, 'merge') ?? (part.kind === 'group' ? part.value : part),
  );
  const keys = parts.map((part) => keysOf(part, facts));
  if (keys.includes(undefined)) {
    // Neighbouring literals print as one map.
    const joined = parts.reduce<Expr[]>((all, part) => {
      const last = all.at(-1);
      if (last?.kind === 'object' && part.kind === 'object')
        all[all.length - 1] = record([...new Map([...last.fields, ...part.fields])]);
      else all.push(part);
      return all;
    }, []);
    return opHere('merge', ...joined);
  }
  const fields = [...new Set(keys.flat() as string[])].map(
    (key): Field => [key, parts.reduce((value, part) => valueAfter(part, key, value, facts), ABSENT as Expr)],
  );
  const object = record(fields);
  origins.set(object, parts);
  return object;
}
