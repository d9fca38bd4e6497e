import { singleton } from './singleton.js';

/**
 * What a call does, for code that must know that without running it, such as a back end that prints expressions.
 * Operations are compared by identity, so a call cannot pass for another by taking its name.
 */
export interface Operation {
  /** A label for messages. */
  readonly name: string;
}

/**
 * An operation for each of `names`. Every installed copy of a package gets the same ones for the same `owner`, so a
 * name's meaning must never change: add a name instead.
 *
 * @example
 * ```ts
 * import { call, defineOperations, literal } from '@trivet/tracking';
 *
 * const { double } = defineOperations('my-library', ['double']);
 * const four = call(double, (n: number) => n * 2, [literal(2)]);
 * console.log(four.operation === double); // true
 * ```
 */
export function defineOperations<const Name extends string>(
  owner: string,
  names: readonly Name[],
): Readonly<Record<Name, Operation>> {
  const entries = names.map((name) => [name, singleton(`operation.v1.${owner}.${name}`, () => ({ name }))]);
  return Object.fromEntries(entries);
}
