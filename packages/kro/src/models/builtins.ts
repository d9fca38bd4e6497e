// Finds the model for a call of one of JavaScript's own functions, or a way to run it as it is.
import { $trivet, holdsUnknown, refusingHost } from '@trivet/compiler/runtime';
import { isSpread, spreadOf, toExpr } from '@trivet/tracking';
import { isConstantChoice } from '../expr/operations.js';
import { isLive, unsupported } from '../symbolic/machine.js';
import { canSettle, settle, settleItems } from '../symbolic/settle.js';
import { hasKnownItems, segmentsOf, segmentsOfItems } from '../values/segments.js';
import { type BuiltinCall, MODELS, NO_MODEL } from './builtin-models.js';
import { callMethod } from './methods.js';

/** They only move their arguments about, so a live value may be among them. */
const TAKES_LIVE =
  /^(?:Array#(?:push|unshift|concat|join|toString|flat|filter|find|findIndex|findLast|some|every)|String|Object\.(?:freeze|keys|values|entries))$/;
const TAKES_SPREAD = /^(?:Math\.(?:min|max)|Array#(?:push|unshift)|Array\.of)$/;

function callAsItIs({ name, fn, receiver }: BuiltinCall, args: readonly unknown[], self: unknown = receiver): unknown {
  if (name.startsWith('new ')) return $trivet.construct(fn, args, name.slice(4));
  return name === '...' || name === 'new'
    ? Reflect.apply(fn, self, args)
    : $trivet.method(fn, 'call', name)(self, ...args);
}

export function callBuiltin(given: BuiltinCall): unknown {
  const { machine, name, fn, receiver } = given;
  const args = given.args.map((arg) => (isSpread(arg) ? spreadOf(machine.current(arg.spread)) : machine.current(arg)));
  const call = { ...given, args };
  const spreads = args.filter(isSpread);
  if (spreads.some(isLive)) refusingHost.array(spreads);
  if (spreads.length > 0 && !TAKES_SPREAD.test(name)) {
    const segments = segmentsOfItems(args, machine.facts);
    if (!hasKnownItems(segments)) unsupported('Spreading a list from the spec into this call', 'Pass the list itself.');
    return machine.explorer.join(() => callAsItIs(call, settleItems(machine, segments)));
  }
  if (name !== 'for…in' && args.some((arg, index) => arg !== given.args[index] && !isSpread(arg)))
    return callAsItIs(call, args);

  const isListing = /^Object\.(?:keys|values|entries)$/.test(name);
  const looked = isListing ? args : [...args, ...(Array.isArray(receiver) && !TAKES_LIVE.test(name) ? receiver : [])];
  const isPlacing = TAKES_LIVE.test(name) && !isListing && name !== 'String';
  if (!isPlacing && looked.some(isLive)) return refusingHost.builtin(name, fn, receiver, args);
  if (/^(?:Array|String)#/.test(name)) return callMethod(machine, receiver, name.replace(/.*#/, ''), args);

  const subject = name.startsWith('Object#') ? receiver : args[0];
  const choice =
    segmentsOf(subject, machine.facts) || name === 'JSON.stringify' ? undefined : machine.hardChoice(subject);
  if (choice && name !== 'for…in' && name !== 'Boolean') {
    return machine.split(choice, (side) =>
      subject === receiver ? callAsItIs(call, args, side) : callAsItIs(call, args.with(0, side)),
    );
  }
  // Data from the spec is none of the special objects that these ask about.
  if (name.startsWith('types.')) return false;
  const [onlyUnknown, second] = args.filter(holdsUnknown);
  const isPicked =
    name.startsWith('Math.') && !second && !isSpread(onlyUnknown) && isConstantChoice(toExpr(onlyUnknown));
  const result = !isPicked && Object.hasOwn(MODELS, name) ? MODELS[name]?.(call, args[0], args[1]) : NO_MODEL;
  if (result !== NO_MODEL) return result;

  if (holdsUnknown(receiver) && name.includes('#')) unsupported(name.replace('#', "'s "));
  if (!canSettle(machine, args)) unsupported(`This use of ${name.replace('#', "'s ")}`);
  if (/^(?:Object|Reflect)\.(?:define|set|delete)/.test(name) && holdsUnknown(args[0]))
    unsupported(`This use of ${name}`);
  return machine.explorer.join(() => callAsItIs(call, settle(machine, args) as unknown[]));
}
