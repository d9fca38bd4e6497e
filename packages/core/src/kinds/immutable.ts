// The fields of built-in kinds that can never change, for where the server cannot be asked by a dry run.
import { type Path, valueAt } from '@trivet/tracking';
import { isKind, type Typed } from '../identity.js';
import { isSecretKind } from './facts.js';
import { amountOf } from './quantities.js';
import { rowOf } from './table.js';

/** Whether the field at `path` is at or below a pattern, as `fieldsAt` takes them. */
const isWithin = (path: Path, pattern: string): boolean =>
  pattern.split('.').every((step, index) => (step === '*' ? index < path.length : step === path[index]));

const SEALED = ['data', 'binaryData', 'immutable'];

/** The fields that can change in some ways, or in some states, only. */
function isRestricted(live: Typed, after: object, path: Path): boolean {
  if (isKind(live, 'Job', 'batch')) {
    return isWithin(path, 'spec.completions') && valueAt(live, ['spec', 'completionMode']) !== 'Indexed';
  }
  if (isKind(live, 'PersistentVolumeClaim') && isWithin(path, 'spec.resources.requests.storage')) {
    return amountOf(valueAt(after, path)) < amountOf(valueAt(live, ['status', 'capacity', 'storage']));
  }
  const canBeSealed = isSecretKind(live) || isKind(live, 'ConfigMap');
  return canBeSealed && valueAt(live, ['immutable']) === true && SEALED.includes(String(path[0]));
}

/** Whether the server refuses to change the field at `path` of a built-in object to what it is in `after`. */
export function isImmutableField(live: Typed, after: object, path: Path): boolean {
  if (isRestricted(live, after, path)) return true;
  const { immutable = [], mutable = [] } = rowOf(live);
  const covers = (pattern: string): boolean => isWithin(path, pattern);
  return immutable.some(covers) && !mutable.some(covers);
}
