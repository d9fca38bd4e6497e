// A renamed field is stored under any of its names, and the body gets the first that is set.
import type { Rename } from '@trivet/core/schema';
import { type Expr, member, type Path } from '@trivet/tracking';
import { and, not, op } from '../expr/operations.js';
import { type Check, isAbsent, nameOf } from './lowered.js';

/** The field of `object` under each of its names, the current one first. */
export const underEachName = (object: Expr, { current, former }: Rename): Expr[] =>
  [current, ...former].map((name) => member(object, name));

/** Each former name must be unset, or agree with the value that the body gets. */
export function contradictions(object: Expr, rename: Rename, path: Path): Check[] {
  const value = op('renamed', ...underEachName(object, rename));
  return rename.former.map((name) => {
    const old = member(object, name);
    const field = nameOf([...path, rename.current]);
    const message = `${nameOf([...path, name])} is a former name of ${field}, and has another value. Remove it`;
    return { fails: and(not(isAbsent(old)), not(op('sameContent', old, value))), message };
  });
}
