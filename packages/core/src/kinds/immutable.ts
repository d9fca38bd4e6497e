// The fields of built-in kinds that can never change, for where the server cannot be asked by a dry run.
import { type Path, valueAt } from '@trivet/tracking';
import { isKind, type Typed } from '../identity.js';
import { isSecretKind } from './facts.js';
import { rowOf } from './table.js';

/** Whether the field at `path` is at or below a pattern, as `fieldsAt` takes them. */
const isWithin = (path: Path, pattern: string): boolean =>
  pattern.split('.').every((step, index) => (step === '*' ? index < path.length : step === path[index]));

const SEALED = ['data', 'binaryData', 'immutable'];

/** Whether the server refuses every change to the field at `path` of a built-in object. */
export function isImmutableField(live: Typed, path: Path): boolean {
  const canBeSealed = isSecretKind(live) || isKind(live, 'ConfigMap');
  if (canBeSealed && valueAt(live, ['immutable']) === true && SEALED.includes(String(path[0]))) return true;
  const { immutable = [], mutable = [] } = rowOf(live);
  const covers = (pattern: string): boolean => isWithin(path, pattern);
  return immutable.some(covers) && !mutable.some(covers);
}
