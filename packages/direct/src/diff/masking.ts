// Hides the secret values on both sides of a diff, in a way that still shows whether they change.
import { isDeepStrictEqual } from 'node:util';
import type { Path } from '@trivet/core';
import { isPlainObject, valueAt } from '@trivet/core/data';
import { UNKNOWN } from './entry.js';

export type Mask = (text: string) => string;

/** Which side of a diff a value is on. */
type Side = 'before' | 'after';

/** Masks a text. Where that would make it look the same as the `other` side's, although it is not, the mask says so. */
function maskText(text: string, other: unknown, side: Side, mask: Mask): string {
  const masked = mask(text);
  if (masked === text || typeof other !== 'string' || other === text) return masked;
  const marked = (part: string): string => part.replaceAll('***', `*** (${side})`);
  const otherMasked = mask(other);
  const [lines, maskedLines] = [text.split('\n'), masked.split('\n')];
  // A secret of several lines has become one mask, so lines cannot be told apart.
  if (lines.length !== maskedLines.length) return masked === otherMasked ? marked(masked) : masked;

  const [otherLines, otherMaskedLines] = [new Set(other.split('\n')), new Set(otherMasked.split('\n'))];
  const hidesChange = (line: string, index: number): boolean =>
    otherMaskedLines.has(line) && !otherLines.has(lines[index] as string);
  const shown = maskedLines.map((line, index) => (hidesChange(line, index) ? marked(line) : line)).join('\n');
  // Two secrets may also have changed places.
  return shown === otherMasked ? marked(shown) : shown;
}

/** The fields that are secret as a whole, as a tree of their keys. */
interface Hidden {
  isWhole?: true;
  readonly below: Map<string | number, Hidden>;
}

export function treeOf(paths: readonly Path[]): Hidden {
  const root: Hidden = { below: new Map() };
  for (const path of paths) {
    let node = root;
    for (const key of path) {
      const next = node.below.get(key) ?? { below: new Map() };
      node.below.set(key, next);
      node = next;
    }
    node.isWhole = true;
  }
  return root;
}

/** A copy of one side of a diff with its secrets masked. `other` is what the other side has in the same place. */
export function masked(value: unknown, other: unknown, hidden: Hidden | undefined, side: Side, mask: Mask): unknown {
  if (value === undefined || value === UNKNOWN) return value;
  if (hidden?.isWhole) return other === undefined || isDeepStrictEqual(value, other) ? '***' : `*** (${side})`;
  if (typeof value === 'string') return maskText(value, other, side, mask);
  const part = (key: string | number, inner: unknown): unknown =>
    masked(inner, valueAt(other, [key]), hidden?.below.get(key), side, mask);
  if (Array.isArray(value)) return value.map((item, index) => part(index, item));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, part(key, field)]));
}
