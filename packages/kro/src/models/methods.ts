import { $trivet, refusingHost } from '@trivet/compiler/runtime';
import { isPending, isSpread, pending, toExpr } from '@trivet/tracking';
import { isConstantChoice } from '../expr/operations.js';
import { isLive, type Machine, unsupported } from '../symbolic/machine.js';
import { canSettle, settle } from '../symbolic/settle.js';
import { hasIdentity, listSegment } from '../values/contents.js';
import { choiceOf, opaque } from '../values/materialise.js';
import { segmentsOf } from '../values/segments.js';
import { hasKey } from './fields.js';
import { listMethod } from './lists.js';
import { textMethod } from './texts.js';

const CHANGES_LIST = /^(?:push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin)$/;
/** They store their arguments, so those may be live. */
const STORES = /^(?:push|unshift|concat|reduce)$/;

/** `receiver[key](...args)`, where the receiver, the key or an argument is not plain. */
export function callMethod(machine: Machine, given: unknown, givenKey: unknown, args: readonly unknown[]): unknown {
  const [receiver, key] = [machine.current(given), machine.current(givenKey)];
  const again = (value: unknown, name: unknown = key): unknown => $trivet.method(value, name, String(name))(...args);
  if (opaque(key)) {
    const keys = isConstantChoice(machine.operand(key)) ? choiceOf(key, machine.facts) : undefined;
    if (keys) return machine.split(keys, (name) => again(receiver, name));
    return $trivet.method($trivet.get(receiver, key), 'call', 'This')(receiver, ...args);
  }
  if (receiver !== given || key !== givenKey) return again(receiver);
  if (isLive(receiver)) return refusingHost.method(receiver, key, args);

  const name = String(key);
  const segments = segmentsOf(receiver, machine.facts);
  const choice = machine.hardChoice(receiver);
  if (choice && (!segments || CHANGES_LIST.test(name))) return machine.split(choice, (side) => again(side));
  if (!STORES.test(name) && args.some(isLive)) return refusingHost.builtin(name, () => undefined, receiver, args);
  if (args.some((arg) => isSpread(arg) && isLive(arg))) refusingHost.array(args);
  if (isPending(receiver) && !hasIdentity(receiver)) {
    const given = toExpr(receiver);
    const checked = machine.dereferenced(given, name);
    if (checked !== given) return again(pending(checked));
  }
  if (name === 'hasOwnProperty') return hasKey(machine, receiver, args[0], false);
  if (segments) return listMethod({ machine, receiver, segments, name, args });

  const expr = machine.operand(receiver);
  const { type } = machine.typeOf(receiver);
  // A value of unknown type is taken to be whatever has the method.
  if (type === undefined && name in Array.prototype && !(name in String.prototype)) {
    return listMethod({ machine, receiver, segments: [listSegment(expr)], name, args });
  }
  const result = args.some(isSpread) ? undefined : textMethod(machine, expr, name, args);
  if (result) return machine.result(result);
  if (!canSettle(machine, [receiver, args])) return unsupported(`This use of the method ${name}`);
  return machine.explorer.join(() =>
    $trivet.method(settle(machine, receiver), name, name)(...(settle(machine, args) as unknown[])),
  );
}
