import type { Path } from '@trivet/core';
import { isPlainObject } from '@trivet/core/data';
import type { Original } from '../read.js';

/** An object that becomes one call in the body. */
export interface Item extends Original {
  /** The words that tell its name from the others. */
  readonly stem: readonly string[];
  readonly id: string;
  /** Holds its handle, if another object refers to it. */
  readonly variable: string;
}

/** A value in an object. */
export interface Field {
  readonly path: Path;
  /** The path as text, with `*` for an item: `spec.containers.*.name`. */
  readonly place: string;
  readonly value: unknown;
  /** The map that holds it. Empty for an item of a list. */
  readonly siblings: Readonly<Record<string, unknown>>;
}

/** Every value below `root`, each before its parts. */
export function* fieldsIn(root: unknown, above: Path = [], placeAbove = ''): Generator<Field> {
  const siblings = isPlainObject(root) ? root : {};
  const parts = Array.isArray(root) ? root.entries() : Object.entries(siblings);
  for (const [key, value] of parts) {
    const path = [...above, key];
    const step = typeof key === 'number' ? '*' : key;
    const place = above.length === 0 ? step : `${placeAbove}.${step}`;
    yield { path, place, value, siblings };
    yield* fieldsIn(value, path, place);
  }
}
