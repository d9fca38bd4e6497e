import type { Binding, Counting, Expr, Invocation, Merger, Turn } from '@trivet/tracking';
import { callForeign, callOwn, callPackage } from '../models/calls.js';
import { remove, restOf } from '../models/changes.js';
import { shapes } from '../values/contents.js';
import { snapshot } from '../values/snapshot.js';
import { block, count, iterate } from './iterate.js';
import type { Machine } from './machine.js';

const CALLS = { own: callOwn, package: callPackage, foreign: callForeign };

/** What lifted code tells the trace of its statements and changes. */
export class SymbolicMerger implements Merger {
  constructor(private readonly machine: Machine) {}

  get tries(): number {
    return this.machine.explorer.tries;
  }

  set tries(depth: number) {
    this.machine.explorer.tries = depth;
  }

  join(code: () => unknown): unknown {
    return this.machine.explorer.join(code, { isStatement: true });
  }

  block(code: () => unknown): unknown {
    return block(this.machine, code);
  }

  repeat(list: unknown, turn: Turn): unknown {
    return iterate(this.machine, list, (item) => block(this.machine, () => turn(item)));
  }

  count(counting: Counting, turn: Turn): unknown {
    return count(this.machine, counting, turn);
  }

  willAssign(binding: Binding): void {
    this.machine.explorer.journal.willAssign(binding);
  }

  willChange(target: object, key?: PropertyKey): void {
    const { explorer } = this.machine;
    // A state holds only the fields that a spread would copy.
    const field = key === undefined || Array.isArray(target) ? undefined : Object.getOwnPropertyDescriptor(target, key);
    if (typeof key === 'symbol' || (field && 'value' in field && !field.enumerable)) explorer.willChangeUnseen(target);
    explorer.journal.willChange(target, key);
  }

  willChangeUnseen(target: object): void {
    this.machine.explorer.willChangeUnseen(target);
  }

  hides(object: unknown): boolean {
    return shapes.has(object as object);
  }

  remove(target: unknown, key: unknown): void {
    remove(this.machine, target, key);
  }

  rest(object: unknown, taken: readonly PropertyKey[]): unknown {
    return restOf(this.machine, object, taken);
  }

  call(callee: keyof typeof CALLS, invocation: Invocation): unknown {
    return CALLS[callee](this.machine, invocation);
  }

  snapshot(value: unknown, expr: Expr): Expr {
    return snapshot(value, expr, this.machine.facts);
  }
}
