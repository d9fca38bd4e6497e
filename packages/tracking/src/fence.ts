// Some code runs once for a condition or an item that is not known yet. In plain JavaScript it might run many times or
// never, so a change that it made to something outside itself would be wrong. A fence around such code notices that:
// the run's clock ticks when a fence goes up, and whatever was made at an earlier time is out of bounds.
import { type Run, shared, tick } from './run.js';
import { singleton } from './singleton.js';

/** When each object that lifted code may change behind a fence was made, by the run's clock. */
const births = singleton('births.v1', () => new WeakMap<object, number>());

/** Notes that `value` is new, so that the code that is running may change it. */
export function markNew<Value>(value: Value): Value {
  const { run } = shared;
  const isWatched = run !== undefined && (run.fence !== undefined || run.merger !== undefined);
  if (isWatched && Object(value) === value) births.set(value as object, run.clock);
  return value;
}

/** When `value` was made, by the run's clock. It is 0, and so older than everything, if nobody noted that. */
export const birthOf = (value: object): number => births.get(value) ?? 0;

/** Checks that the code that is running may change something that was made at the time `birth`. */
export function checkFence(birth: number | object): void {
  if (isFenced(birth)) shared.run?.fence?.breach();
}

export function isFenced(birth: number | object): boolean {
  const fence = shared.run?.fence;
  if (!fence) return false;
  return (typeof birth === 'number' ? birth : birthOf(birth)) < fence.since;
}

/** Puts up a fence, and returns the function that takes it down. */
export function raiseFence(run: Run, breach: () => never): () => void {
  const outer = run.fence;
  run.fence = { since: tick(run), breach };
  return () => {
    run.fence = outer;
  };
}
