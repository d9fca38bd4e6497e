// With a real spec, a Pending does become known, only later. So a function that cannot be trusted with one is called
// again then, on the real values.
import { isDeepStrictEqual } from 'node:util';
import {
  call,
  currentRun,
  type Expr,
  find,
  here,
  holdsToken,
  type Invocation,
  isHandle,
  isPending,
  isPlainObject,
  literal,
  pending,
  TrivetError,
  toExpr,
} from '@trivet/tracking';

const isUnknown = (value: unknown): boolean => isPending(value) || holdsToken(value);
const isContainer = (value: unknown): value is Record<string, unknown> =>
  !isPending(value) && (Array.isArray(value) || isPlainObject(value));
const hasUnknownLeaf = (value: unknown): boolean =>
  isUnknown(value) || (isContainer(value) && Object.entries(value).flat().some(hasUnknownLeaf));

const isData = (value: unknown): boolean =>
  isContainer(value)
    ? Object.values(value).every(isData)
    : Object(value) !== value && typeof value !== 'symbol' && typeof value !== 'bigint';
const isChangeableData = (value: unknown): boolean => isContainer(value) && !Object.isFrozen(value) && isData(value);

/** A Pending for a computation of the runtime's own. A replay knows nothing of it, and would take it for misuse. */
function later(expr: Expr): unknown {
  const run = currentRun();
  if (run) run.replayable = false;
  return pending(expr);
}

function lateCall({ name, args, call: invoke }: Invocation): Expr {
  // Data is copied as it is now. Any other argument that is known, such as a regular expression, is passed as it is.
  const inputs = args.map((arg) => (hasUnknownLeaf(arg) || isChangeableData(arg) ? toExpr(arg) : undefined));
  const compute = (...values: unknown[]): unknown =>
    invoke(args.map((arg, index) => (inputs[index] ? values[index] : arg)));
  return call(
    name,
    compute,
    inputs.map((input) => input ?? literal(undefined)),
    here(40),
  );
}

/** The text that a call will give. */
export const lateText = (invocation: Invocation): string => `${later(lateCall(invocation))}`;

/** `item`, which was put into a list as one item, provided that it turns out to be no list. */
export function asOneItem(item: unknown, name: string): unknown {
  if (!isPending(item) || isHandle(toExpr(item))) return item;
  const check = (value: unknown): unknown => {
    if (!Array.isArray(value)) return value;
    throw new TrivetError('pending-misuse', `${name} was given a Pending that is a list, and could not flatten it.`, {
      fix: `Call ${name} in derive([a, b], ([a, b]) => …), which gets the plain lists.`,
      source: undefined,
    });
  };
  return later(call(name, check, [toExpr(item)], here(40)));
}

/** Makes each unknown leaf of `early` wait for the proof that the real call gives the same. */
function verify(early: Record<string, unknown>, late: Expr, name: string): void {
  const compare = (real: unknown, expected: unknown): true => {
    if (isDeepStrictEqual(JSON.parse(JSON.stringify(real ?? null)), JSON.parse(JSON.stringify(expected)))) return true;
    throw new TrivetError('pending-misuse', `${name} looked at a value that was not known yet, and got it wrong.`, {
      fix: `Call it in derive(values, (values) => ${name}(…)), which gets the plain values.`,
      source: undefined,
    });
  };
  const proof = call(name, compare, [late, toExpr(early)], here(40));
  const visit = (container: Record<string, unknown>): void => {
    for (const [key, value] of Object.entries(container)) {
      if (isContainer(value)) visit(value);
      if (!isUnknown(value)) continue;
      const proven = later(call(name, (leaf: unknown) => leaf, [toExpr(value), proof]));
      Reflect.set(container, key, typeof value === 'string' ? `${proven}` : proven);
    }
  };
  visit(early);
}

/** Runs `code` as if nothing in it had been lifted, or again as lifted code. */
function withBlindness<Result>(isBlind: boolean, code: () => Result): Result {
  const run = currentRun();
  const before = run?.isBlind;
  if (run) run.isBlind = isBlind;
  try {
    return code();
  } finally {
    if (run) run.isBlind = before;
  }
}

const FAILED = Symbol('failed');

function tryEarly({ args, call: invoke }: Invocation): unknown {
  const run = currentRun();
  const refusal = run?.refusal;
  try {
    const result = withBlindness(true, () => invoke(args));
    if (hasUnknownLeaf(result)) toExpr(result);
    return run?.refusal === refusal ? result : FAILED;
  } catch {
    return FAILED;
  } finally {
    if (run) run.refusal = refusal;
  }
}

const isCallback = (value: unknown): value is (...args: unknown[]) => unknown =>
  typeof value === 'function' && !isPending(value);

const sighted = (arg: unknown): unknown =>
  isCallback(arg)
    ? function (this: unknown, ...values: unknown[]): unknown {
        return withBlindness(false, () => arg.apply(this, values));
      }
    : arg;

/**
 * A call of code that knows nothing of Trivet, with arguments that hold a Pending.
 *
 * Much of such code only moves values about, as a deep merge does, and the body needs the structure that it returns at
 * once. So it is called now too. If that gives a list or an object with the Pending values in it, that is the result,
 * and the late call checks it. Anything else is only as good as the stand-ins were, and the late call is the result.
 */
export function callLate(invocation: Invocation, refuse: () => never): unknown {
  const { args, name, call: invoke } = invocation;
  // A callback may declare resources and a handle is no data, so neither can wait. The replay checks such a call.
  if (args.some(isCallback)) return withBlindness(true, () => invoke(args.map(sighted)));
  if (!args.some(hasUnknownLeaf)) refuse();
  const late = lateCall(invocation);
  const early = tryEarly(invocation);
  if (isContainer(early) && hasUnknownLeaf(early)) {
    if (!find(late, isHandle)) verify(early, late, name);
    return early;
  }
  if (isPending(early) && isHandle(toExpr(early))) return early;
  if (typeof early === 'object' && early !== null && !isContainer(early)) refuse();
  return typeof early === 'string' ? `${later(late)}` : later(late);
}
