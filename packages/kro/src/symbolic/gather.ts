import { inputsOf } from '@trivet/core/tracing';
import {
  ABSENT,
  currentRun,
  type Expr,
  find,
  isAbsent,
  isFenced,
  list,
  member,
  record,
  refuse,
} from '@trivet/tracking';
import type { Facts } from './facts.js';
import { op, opHere } from './operations.js';
import type { Outcome } from './outcome.js';
import { spread } from './spread.js';

/** What a list or an object is while a loop adds to it. No expression may hold it. */
export const UNFINISHED: Expr = op('unfinished');

export function refuseStatefulLoop(): never {
  return refuse(
    'untraceable',
    'This loop over a list from the spec carries state from one item to the next, and kro has none.',
    'A loop may push to a list or add keys to an object that it does not read. Otherwise use map, filter, some or join.',
  );
}

/** What one pass through a loop's body adds to lists and objects that are older than the loop. */
export class Gathering {
  readonly targets: object[] = [];
  private added = new Map<object, Expr[]>();
  private fence: unknown;

  /** Called as the body is entered. */
  begin(): void {
    this.added = new Map();
    this.fence = currentRun()?.fence;
  }

  /** Takes the addition, if it is the loop's own body that makes it, and to something from outside. */
  accepts(target: object): boolean {
    return this.fence === currentRun()?.fence && isFenced(target);
  }

  add(target: object, addition: Expr): void {
    if (!this.targets.includes(target)) this.targets.push(target);
    this.added.set(target, [...(this.added.get(target) ?? []), addition]);
  }

  /** The additions of this pass, as the value of the body, so that they merge over its paths like any other. */
  value(isList: (target: object) => boolean, facts: Facts): Expr {
    const join = (target: object, parts: readonly Expr[]): Expr => {
      if (!isList(target)) return spread(parts, facts);
      return parts.every(({ kind }) => kind === 'array')
        ? list(parts.flatMap((part) => (part.kind === 'array' ? part.items : [])))
        : opHere('concat', ...parts);
    };
    return record(
      [...this.added].map(([target, parts]) => [String(this.targets.indexOf(target)), join(target, parts)]),
    );
  }

  /** Refuses a body that used what it adds to. */
  check({ declarations, value = ABSENT }: Outcome): void {
    const used = declarations.flatMap((each) => [...each.steps, ...inputsOf(each)]);
    if (find(list([value, ...used]), (node) => node === UNFINISHED)) refuseStatefulLoop();
  }

  /** All that the whole loop adds to `target`. */
  total(target: object, isList: boolean, loop: { variable: string; list: Expr }, { value = ABSENT }: Outcome): Expr {
    const empty = isList ? list([]) : record([]);
    const filled = (expr: Expr): Expr =>
      expr.kind === 'conditional'
        ? { ...expr, yes: filled(expr.yes), no: filled(expr.no) }
        : isAbsent(expr)
          ? empty
          : expr;
    const part = member(value, String(this.targets.indexOf(target)));
    const each = (item: Expr): Expr => ({ kind: 'collect', ...loop, value: item });
    if (!isList) return opHere('mergeAll', each(filled(part)));
    const [only, second] = part.kind === 'array' ? part.items : [];
    return only && !second ? each(only) : opHere('.flat', each(filled(part)));
  }
}
