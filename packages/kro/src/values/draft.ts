// `edit` promises that a draft's labels and annotations are there to be added to. It makes those that a manifest
// lacks. Those that it has for only some specs are opened here: a cluster takes an empty one as none.
import { type Expr, type Field, record } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { optionalObject } from '../expr/merge.js';
import { MISSING, op } from '../expr/operations.js';
import { typeOf } from '../expr/value-type.js';

const isAbsent = (expr: Expr): boolean => expr === MISSING || (expr.kind === 'literal' && expr.value === undefined);

/** `map` as one that is always there, and is empty where `map` is not. */
function alwaysThere(map: Expr, facts: Facts): Expr {
  if (isAbsent(map)) return record([]);
  if (map.kind !== 'conditional') {
    const { type, isPresent } = typeOf(map, facts);
    return type === 'object' && !isPresent ? op('merge', map) : map;
  }
  const optional = optionalObject(map, facts);
  if (optional) return optional.fields;
  const yes = alwaysThere(map.yes, facts.given(map.test));
  const no = alwaysThere(map.no, facts.given(map.test, false));
  return { ...map, yes, no };
}

/** `object` with `change` made to those of the fields `keys` that it has. */
function changing(object: Expr, keys: readonly string[], change: (value: Expr) => Expr): Expr {
  if (object.kind !== 'object') return object;
  const fields = object.fields.map(
    ([key, value]): Field => [key, keys.includes(key as string) ? change(value) : value],
  );
  return { ...object, fields };
}

/** A manifest or a pod template, with its maps open. */
export function withOpenMaps(manifest: Expr, facts: Facts): Expr {
  // One that is plainly undefined is left to `edit`, which takes it out again if it stays empty.
  const open = (map: Expr): Expr => (map.kind === 'literal' ? map : alwaysThere(map, facts));
  const openMetadata = (metadata: Expr): Expr => changing(open(metadata), ['labels', 'annotations'], open);
  const openSpec = (spec: Expr): Expr =>
    changing(spec, ['template', 'jobTemplate'], (each) => withOpenMaps(each, facts));
  return changing(changing(manifest, ['metadata'], openMetadata), ['spec'], openSpec);
}
