import { type Run, shared, singleton } from './run.js';

/** When each object that lifted code may change behind a fence was made, by the run's clock. */
const births = singleton('births.v1', () => new WeakMap<object, number>());

/** Notes that `value` is new, so that the code that is running may change it. */
export function markNew<Value>(value: Value): Value {
  if (shared.run?.fence && typeof value === 'object' && value !== null) births.set(value, shared.run.clock);
  return value;
}

/** Checks that the code that is running may change something that was made at the time `birth`. */
export function checkFence(birth: number | object): void {
  if (isFenced(birth)) shared.run?.fence?.breach();
}

export function isFenced(birth: number | object): boolean {
  const fence = shared.run?.fence;
  return fence !== undefined && (typeof birth === 'number' ? birth : (births.get(birth) ?? 0)) < fence.since;
}

/** Puts up a fence, and returns the function that takes it down. */
export function raiseFence(run: Run, breach: () => never): () => void {
  const outer = run.fence;
  run.fence = { since: ++run.clock, breach };
  return () => {
    run.fence = outer;
  };
}
