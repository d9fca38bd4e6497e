// Every call that lifted code makes passes through here. A value that is not known yet goes on only to lifted code, to
// Trivet's own API, or to a built-in that does not look at it. For any other call the host is asked.
import { currentRun, type Invocation, isPending, isSpread, markNew, misuse, spreadOf, toExpr } from '@trivet/tracking';
import {
  ASKS,
  builtinName,
  CALLBACK_AT,
  CHANGES_FIELDS,
  CHANGES_ITEMS,
  CHANGES_UNSEEN,
  changesReceiver,
  RETURNS_OLD,
} from './catalogue.js';
import { hashing, isHashing } from './hashes.js';
import { asOneItem, callLate } from './late.js';
import { needsHost } from './needs-host.js';
import {
  consumed,
  type Fn,
  holdsUnknown,
  host,
  isObject,
  isOpaque,
  merger,
  test,
  unknownIn,
  willChange,
  willChangeUnseen,
} from './opaque.js';
import { isOwn, type Origin, originOf, own, restPositionOf, sourceOf } from './origin.js';

/** What `bind` was given for each function that it made. */
const bindings = new WeakMap<object, { fn: Fn; receiver: unknown; args: readonly unknown[] }>();

const GENERATOR = Object.getPrototypeOf(function* () {});

/** Whether the running code is a package's, and has been checked on the way in. */
let isInPackage = false;

function inPackage<Result>(isInside: boolean, code: () => Result): Result {
  const before = isInPackage;
  isInPackage = isInside;
  try {
    return code();
  } finally {
    isInPackage = before;
  }
}

/** Calls `fn`, which lifted code was about to call. `text` is its name in the source. */
export function invoke(fn: Fn, receiver: unknown, args: readonly unknown[], text = fn.name): unknown {
  if (isOpaque(fn)) return host().method(fn, 'call', [receiver, ...args]);
  const name = builtinName(fn);
  if (name !== undefined) return invokeBuiltin(name, fn, receiver, args);
  if (!currentRun()) return isOwn(fn) ? own(Reflect.apply(fn, receiver, args)) : Reflect.apply(fn, receiver, args);
  const bound = bindings.get(fn);
  if (bound) return invoke(bound.fn, bound.receiver, [...bound.args, ...args], text);

  const call = (values: readonly unknown[]): unknown => {
    const result = Reflect.apply(fn, receiver, values);
    return Object.getPrototypeOf(fn) === GENERATOR ? markNew(result) : result;
  };
  // A rest parameter takes a list of unknown length whole.
  const firstSpread = args.findIndex(isSpread);
  if (firstSpread >= 0 && originOf(fn) === 'user' && firstSpread >= restPositionOf(fn)) return call(args);
  return dispatch(originOf(fn), { name: text, receiver, args, call });
}

function dispatch(origin: Origin, invocation: Invocation): unknown {
  const { args, call } = invocation;
  const spread = args.find(isSpread);
  if (spread) return spreadInto(origin, invocation, spread.spread);
  if (origin === 'user') return isInPackage ? inPackage(false, () => call(args)) : call(args);
  if (origin === 'own') {
    const result = merger() ? merger()?.call('own', invocation) : call(args);
    return typeof result === 'function' ? own(result) : result;
  }
  if (origin === 'package' && isInPackage) return call(args);
  return origin === 'package'
    ? inPackage(true, () => invokeOutsider(origin, invocation))
    : invokeOutsider(origin, invocation);
}

function spreadInto(origin: Origin, invocation: Invocation, list: unknown): unknown {
  const again = (...args: unknown[]): unknown => dispatch(origin, { ...invocation, args });
  if (merger()) return host().builtin('...', again, undefined, invocation.args);
  return misuse(toExpr(list), 'spread into a call', 'compute');
}

/** A call of a package, lifted or not, or of Node. */
function invokeOutsider(origin: 'package' | 'foreign', invocation: Invocation): unknown {
  const { name, receiver, args, call } = invocation;
  const merging = merger();
  if (merging) return merging.call(origin, invocation);
  // Nothing can tell whether such a method changes its object. That of an iterator surely does.
  consumed(receiver);
  const unknown = unknownIn(args);
  if (unknown === undefined) return call(args);
  return callLate(invocation, () => misuse(toExpr(unknown), `given to ${name}`, 'compute'));
}

const isList = (value: unknown): value is unknown[] => Array.isArray(value) && !isPending(value);

/** The built-ins that call or make another function. */
function redirect(name: string, fn: Fn, receiver: unknown, args: readonly unknown[]): { result: unknown } | undefined {
  const [first, second, third] = args;
  const spread = (list: unknown): unknown[] =>
    isOpaque(list) ? [spreadOf(list)] : Array.from((list ?? []) as unknown[]);
  switch (name) {
    case 'Function#call':
      return { result: invoke(receiver as Fn, first, args.slice(1)) };
    case 'Function#apply':
      return { result: invoke(receiver as Fn, first, spread(second)) };
    case 'Reflect.apply':
      return { result: invoke(first as Fn, second, spread(third)) };
    case 'Function#bind': {
      const result: object = Reflect.apply(fn, receiver, args);
      bindings.set(result, { fn: receiver as Fn, receiver: first, args: args.slice(1) });
      return { result };
    }
    case 'Function#toString':
      return typeof receiver === 'function' && !isPending(receiver) ? { result: sourceOf(receiver as Fn) } : undefined;
    case 'String':
      return typeof first === 'function' && !isPending(first) ? { result: textOfFunction(first as Fn) } : undefined;
    default:
      return undefined;
  }
}

export const textOfFunction = (fn: Fn): string =>
  fn.toString === Function.prototype.toString ? sourceOf(fn) : `${fn}`;

function announceChanges(name: string, receiver: unknown, args: readonly unknown[]): void {
  if (name === 'Array#push') willChange(receiver, Array.isArray(receiver) ? 'length' : undefined);
  else if (CHANGES_ITEMS.has(name)) willChange(receiver);
  else if (CHANGES_FIELDS.has(name)) willChange(args[0]);
  else if (CHANGES_UNSEEN.has(name)) willChangeUnseen(args[0]);
  else if (changesReceiver(name, receiver)) willChangeUnseen(receiver);
  if (!name.startsWith('console.')) args.forEach(consumed);
}

function invokeBuiltin(name: string, fn: Fn, receiver: unknown, args: readonly unknown[]): unknown {
  const redirected = redirect(name, fn, receiver, args);
  if (redirected) return redirected.result;
  const run = currentRun();
  if (name.startsWith('console.')) return Reflect.apply(fn, receiver, args);
  if (!run) return args.includes(String) ? applyBuiltin(name, fn, receiver, args) : Reflect.apply(fn, receiver, args);

  if (isOpaque(receiver) && name.includes('#') && !name.startsWith('Object#'))
    return host().method(receiver, name.replace(/.*#/, ''), args);
  if (!isHashing(name) && needsHost(name, receiver, args)) return host().builtin(name, fn, receiver, args);
  announceChanges(name, receiver, args);
  const result = isHashing(name) ? hashing(name, fn, receiver, args) : applyBuiltin(name, fn, receiver, args);
  if (RETURNS_OLD.has(name) || !isObject(result)) return result;
  return run.merger && /^(?:JSON.parse|structuredClone|Object.entries)$/.test(name)
    ? markAllNew(result, name)
    : markNew(result);
}

function markAllNew(value: object, name: string): object {
  // The pairs of `Object.entries` are new, and their values are not.
  for (const inner of Object.values(value).filter(isObject)) {
    if (name === 'Object.entries') markNew(inner);
    else markAllNew(inner, name);
  }
  return markNew(value);
}

/** A built-in calls its callback natively. That may be a built-in too, or answer with a value that is not known. */
function applyBuiltin(name: string, fn: Fn, receiver: unknown, args: readonly unknown[]): unknown {
  const position = CALLBACK_AT.get(name) ?? -1;
  const callback = args[position];
  if (typeof callback !== 'function') return Reflect.apply(fn, receiver, args);
  function visit(this: unknown, ...values: unknown[]): unknown {
    return invoke(callback as Fn, this, values);
  }
  function ask(this: unknown, ...values: unknown[]): boolean {
    return test(visit.apply(this, values));
  }

  if (name === 'Array#flatMap' && isList(receiver)) {
    // flatMap would take a Pending list for one item. filter drops holes.
    const results = receiver.map(visit, args[1]).filter(() => true);
    if (merger()) return invoke(Array.prototype.concat, [], results);
    return results.flatMap((result) => (isOpaque(result) ? [asOneItem(result, 'flatMap')] : result));
  }
  const apply = (): unknown => Reflect.apply(fn, receiver, args.with(position, ASKS.has(name) ? ask : visit));
  const merging = merger();
  if (!merging || !ASKS.has(name)) return apply();
  // Asked natively, each answer that is not known would double the paths.
  return isList(receiver) ? host().builtin(name, fn, receiver, args) : merging.join(apply);
}

/** The origin of the code that `new Class` runs first: that of the nearest ancestor that is not lifted, if there is one. */
function originOfClass(Class: Fn): Origin {
  const origin = originOf(Class);
  const parent: unknown = Object.getPrototypeOf(Class);
  const isRoot = parent === Function.prototype || /Error$|^Object$/.test(builtinName(parent) ?? '');
  if (origin === 'foreign' || origin === 'own' || isRoot || typeof parent !== 'function') return origin;
  return originOfClass(parent as Fn) === 'foreign' ? 'foreign' : origin;
}

export function construct(Class: unknown, args: readonly unknown[], text: string): unknown {
  if (typeof Class !== 'function') throw new TypeError(`${text} is not a constructor`);
  const call = (values: readonly unknown[]): unknown => Reflect.construct(Class, values);
  if (!currentRun()) return call(args);
  if (isOpaque(Class)) return host().builtin('new', construct, undefined, [Class, args, text]);

  const name = builtinName(Class);
  if (name !== undefined) {
    if (needsHost(name, undefined, args)) return host().builtin(`new ${name}`, Class as Fn, undefined, args);
    return markNew(call(args.map(consumed)));
  }
  const origin = originOfClass(Class as Fn);
  // A lifted constructor says itself that its object is new, and may return another.
  const isLifted = origin === 'user' || origin === 'package';
  const make = isLifted ? call : (values: readonly unknown[]): unknown => markNew(call(values));
  return dispatch(origin, { name: `new ${text}`, receiver: undefined, args, call: make });
}

/** For the few calls that have no lifted form. */
export function plainArguments(args: unknown[]): unknown[] {
  return merger() && holdsUnknown(args) ? (host().operate('this call', [args]) as unknown[]) : args;
}
