import { isPending, isSpread } from '@trivet/tracking';
import { isShallow, READS_ITEMS, STORES_FROM } from './catalogue.js';
import { handleId, hidesKeys, holdsUnknown, isObject, isOpaque, merger } from './opaque.js';

/** A handle is an object like any other to a function that only stores or compares it. */
const hides = (value: unknown): boolean => isSpread(value) || (isOpaque(value) && handleId(value) === undefined);

/** The keys that a set, a map or an object would be made with. */
function keysIn(name: string, source: unknown): readonly unknown[] {
  const isPairs = name !== 'Set' && name !== 'WeakSet';
  const items = Array.isArray(source) ? source : source instanceof Set ? [...source] : [];
  return isPairs ? items.map((pair) => (hides(pair) ? pair : pair?.[0])) : items;
}

/** Whether a built-in function would look at a stand-in, and so give a wrong answer. */
export function needsHost(name: string, receiver: unknown, args: readonly unknown[]): boolean {
  if (args.some(isSpread)) return true;
  const [first] = args;
  const looked = args.slice(0, STORES_FROM.get(name));
  if (!isShallow(name)) return looked.some(holdsUnknown) || (name.includes('#') && holdsUnknown(receiver));
  if (name === 'Array#fill') return args.slice(1).some(hides);
  if (looked.some(hides)) return true;

  if (/^(?:Object|Reflect)[.#]/.test(name) && merger()) {
    if ([...args, name.includes('#') ? receiver : undefined].some(hidesKeys)) return true;
    if (name === 'Object.fromEntries') return keysIn(name, first).some(hides);
  }
  if (/^(?:Weak)?(?:Set|Map)$/.test(name)) return keysIn(name, first).some(hides);
  if (name === 'Array.from') return isObject(first) && !Array.isArray(first) && holdsUnknown(first);
  if (!READS_ITEMS.has(name) || !Array.isArray(receiver)) return false;
  // A comparing function is lifted code, and looks after itself.
  if (name === 'Array#sort' || name === 'Array#toSorted') return first === undefined && holdsUnknown(receiver);
  if (name === 'Array#flat') return receiver.flat(Number(first ?? 1) - 1).some(isPending);
  return receiver.some(hides);
}
