import {
  ABSENT,
  call,
  conditional,
  describe,
  type Expr,
  find,
  isAbsent,
  isPending,
  isPlainObject,
  literal,
  markGroup,
  markNew,
  type Pending,
  type PendingValue,
  type Resolved,
  refuse,
} from '@trivet/tracking';
import { OPERATIONS } from '../operations.js';
import { synchronously } from '../trace/body.js';
import { activeTracer, type Tracer } from '../trace/tracer.js';

/** What a callback returned. If that is nothing, an object that still stands for its resources. */
// biome-ignore lint/suspicious/noConfusingVoidType: a callback without a return statement returns void
type Grouped<Result> = [Result] extends [void] ? object : Result;

/** Runs `fn`, and makes its result stand for all that it declared. */
export function grouped(tracer: Tracer, what: string, fn: () => unknown): unknown {
  const mark = tracer.ids.length;
  const result = synchronously(`The callback of ${what}`, undefined, fn);
  const members = tracer.declaredSince(mark).map(({ id }) => id);
  if (result === undefined || isPending(result)) {
    // A replay shows some Pending values as undefined, and only the tracer can tell the two apart.
    const value = tracer.capture(result);
    if (!isAbsent(value)) return members.length > 0 ? tracer.produce({ kind: 'group', members, value }) : result;
  }
  // A copy, since the same object might be returned from two places.
  const copy = Array.isArray(result) ? [...result] : isPlainObject(result) ? { ...result } : undefined;
  const group = copy ?? (result === undefined && (what !== 'when' || members.length > 0) ? {} : undefined);
  if (!group) return result;
  markGroup(group, members);
  return markNew(group);
}

/**
 * Puts the ids that `fn` declares under `id`. Returns what `fn` returns, which stands for all those resources.
 *
 * @example
 * ```ts
 * import { scope } from '@trivet/core';
 * import { configMap } from '@trivet/kinds';
 *
 * // The id is `cache/config`.
 * export const cache = () => scope('cache', () => configMap('config', { data: { size: '1Gi' } }));
 * ```
 */
export function scope<Result>(id: string, fn: () => Result): Grouped<Result> {
  const tracer = activeTracer('scope');
  const step = tracer.step(id);
  tracer.claim(step, true);
  return tracer.under(step, () => grouped(tracer, 'scope', fn)) as Grouped<Result>;
}

function checkSteady(input: Expr, what: string): void {
  if (!find(input, ({ kind }) => kind === 'ready')) return;
  refuse(
    'readiness-in-condition',
    `Readiness cannot decide ${what}: these resources would be deleted whenever it lapsed.`,
    'To wait for a resource, use the option dependsOn: [handle].',
  );
}

/**
 * Declares the resources in `fn` only if `condition`, Pending or not, is truthy.
 * Returns what `fn` returns, which is absent otherwise.
 *
 * @example
 * ```ts
 * import { type Pending, when } from '@trivet/core';
 * import { configMap } from '@trivet/kinds';
 *
 * export function publish(host: Pending<string | undefined>) {
 *   when(host, () => configMap('dns', { data: { target: host } }));
 * }
 * ```
 */
export function when<Result>(condition: unknown, fn: () => Result): Grouped<Result> | undefined {
  const tracer = activeTracer('when');
  const test = tracer.capture(condition);
  const run = (): unknown => grouped(tracer, 'when', fn);
  if (test.kind === 'literal') return (test.value ? run() : undefined) as Grouped<Result>;
  if (test.kind === 'object' || test.kind === 'array') return run() as Grouped<Result>;
  checkSteady(test, 'a when');
  if (tracer.symbolic?.isSymbolic(condition))
    return tracer.symbolic.choose(condition, run, () => undefined) as Grouped<Result>;
  return tracer.produce(conditional(test, tracer.inside({ kind: 'when', test }, run), ABSENT)) as Grouped<Result>;
}

export interface EachOptions<Item> {
  /** What identifies an item that is an object: the name of a field, or a function. It becomes part of ids and names. */
  readonly key?: string | ((item: Item) => unknown);
}

function keyOf(item: unknown, { key }: EachOptions<never>): unknown {
  if (key === undefined) return item;
  return typeof key === 'function' ? key(item as never) : (item as Record<string, unknown> | undefined)?.[key];
}

/** The id step for a key. Never the index: inserting an item would then rename, and so recreate, all after it. */
export function checkKey(key: unknown): string {
  if (typeof key === 'string' || typeof key === 'number' || typeof key === 'boolean') return String(key);
  const given =
    key === undefined || key === null ? `has the key ${key}` : 'is not a string or a number, and has no key';
  return refuse(
    'invalid-key',
    `An item of this each ${given}.`,
    'Say what identifies an item: { key: (item) => item.name }.',
  );
}

/**
 * Declares the resources in `fn` for each item of `list`, under the ids `<id>/<key>/…`. Scalars are their own key.
 * If the list is Pending, `fn` runs once and its item is Pending too. Returns the list of what `fn` returns.
 *
 * @example
 * ```ts
 * import { each, type Pending } from '@trivet/core';
 * import { configMap } from '@trivet/kinds';
 *
 * export function perZone(zones: Pending<string[]>) {
 *   each('zones', zones, (zone) => configMap('config', { data: { zone } }));
 * }
 * ```
 */
export function each<Item, Result>(
  id: string,
  list: readonly Item[] | undefined,
  fn: (item: Item) => Result,
  options?: EachOptions<Item>,
): Result[];
export function each<Item, Result>(
  id: string,
  list: PendingValue<readonly Item[] | undefined>,
  fn: (item: Pending<Item>) => Result,
  options?: EachOptions<Pending<Item>>,
): Pending<Resolved<Result>[]>;
export function each(
  id: string,
  list: unknown,
  fn: (item: never) => unknown,
  options: EachOptions<never> = {},
): unknown {
  const tracer = activeTracer('each');
  const step = tracer.step(id);
  const variable = `item ${tracer.claim(step, true)}`;

  const visit = (item: unknown): unknown => {
    const key = tracer.capture(keyOf(item, options));
    const keyStep = key.kind === 'literal' ? literal(checkKey(key.value)) : key;
    if (key.kind === 'object' || key.kind === 'array') checkKey(key);
    if (key.kind === 'literal') tracer.claim(keyStep, true);
    return tracer.under(keyStep, () => synchronously('The callback of each', undefined, () => fn(item as never)));
  };

  const loop = (): unknown => {
    if (Array.isArray(list) && !isPending(list)) return Array.from(list, (item) => visit(item));
    const items = tracer.capture(list);
    if (items.kind === 'literal') {
      if (items.value === undefined) return [];
      refuse('invalid-value', `each needs a list, not ${describe(items)}.`, 'Pass an array, or a Pending one.');
    }
    checkSteady(items, 'the list of an each');
    const known = call(OPERATIONS.items, itemsOf, [items]);
    if (tracer.symbolic?.isSymbolic(list))
      return tracer.produce(tracer.symbolic.loop(known, (item) => visit(tracer.produce(item))));
    const item = tracer.produce({ kind: 'variable', name: variable });
    const value = tracer.inside({ kind: 'each', variable, list: known }, () => visit(item));
    return tracer.produce({ kind: 'collect', variable, list: known, value });
  };

  return tracer.under(step, () => grouped(tracer, 'each', loop));
}

const itemsOf = (list: unknown): unknown => list ?? [];
