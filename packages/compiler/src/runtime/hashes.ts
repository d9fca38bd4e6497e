// `createHash(algorithm).update(text).digest(encoding)` keeps its input where no code can see it. So the input is noted
// beside each hash, and one that holds an unknown value becomes a single call of `hash`, which a host can translate.
import { type BinaryToTextEncoding, createHash } from 'node:crypto';
import { refuse } from '@trivet/tracking';
import { type Fn, host, isOpaque } from './opaque.js';

interface Input {
  readonly algorithm: unknown;
  /** The arguments of each `update`. */
  readonly updates: (readonly unknown[])[];
}

const inputs = new WeakMap<object, Input>();

const hash = (algorithm: string, text: string, encoding: BinaryToTextEncoding): string =>
  createHash(algorithm).update(text).digest(encoding);

const isText = ([data, encoding = 'utf8']: readonly unknown[]): boolean =>
  (typeof data === 'string' || isOpaque(data)) && /^utf-?8$/.test(String(encoding));

function refuseHash(): never {
  const fix = "Write createHash('sha256').update(text).digest('hex') inside the body, with text alone.";
  return refuse('untraceable', 'This hash of a value that is not known yet cannot be followed.', fix);
}

export const isHashing = (name: string): boolean => name === 'createHash' || name.startsWith('Hash#');

export function hashing(name: string, fn: Fn, receiver: unknown, args: readonly unknown[]): unknown {
  if (name === 'createHash') {
    if (args.some(isOpaque)) refuseHash();
    const made: object = Reflect.apply(fn, receiver, args);
    inputs.set(made, { algorithm: args[0], updates: [] });
    return made;
  }
  const input = inputs.get(receiver as object);
  if (name === 'Hash#update') {
    input?.updates.push(args);
    if (!isOpaque(args[0])) return Reflect.apply(fn, receiver, args);
    return input ? receiver : refuseHash();
  }
  if (!input?.updates.some(([data]) => isOpaque(data))) return Reflect.apply(fn, receiver, args);
  if (name !== 'Hash#digest' || typeof args[0] !== 'string' || !input.updates.every(isText)) refuseHash();
  const text = input.updates.map(([data]) => `${data}`).join('');
  return host().builtin('hash', hash, undefined, [input.algorithm, text, args[0]]);
}
