import {
  ABSENT,
  appended,
  call,
  type Expr,
  type Field,
  indexOfKey,
  isAbsent,
  member,
  type Path,
  record,
  refuse,
} from '@trivet/tracking';
import { OPERATIONS } from './operations.js';

const step = (at: Expr, key: string | number): Expr => (isAbsent(at) ? ABSENT : member(at, key));

export const fieldAt = (template: Expr, path: Path): Expr => path.reduce(step, template);

export const metadataField = (template: Expr, key: string): Expr => step(member(template, 'metadata'), key);

/** `fields` with one more, in the place of the one with its key if there is one. */
export function withField(fields: readonly Field[], field: Field): Field[] {
  const index = indexOfKey(fields, field[0]);
  return index < 0 ? appended(fields, field) : fields.with(index, field);
}

/** `object` with `key` set to `value`, in its old place if it had one. */
function setKey(object: Expr, key: string, value: Expr): Expr {
  if (object.kind === 'object') return record(withField(object.fields, [key, value]));
  if (object.kind === 'literal' && !object.value) return record([[key, value]]);
  if (object.kind === 'conditional') {
    return { ...object, yes: setKey(object.yes, key, value), no: setKey(object.no, key, value) };
  }
  const fix = 'Write metadata: { … }; its fields may be Pending.';
  return refuse('invalid-manifest', 'metadata must be an object with known fields.', fix);
}

export const setMetadata = (template: Expr, key: string, value: Expr): Expr =>
  setKey(template, 'metadata', setKey(member(template, 'metadata'), key, value));

/** `template` with a default for a field of its metadata. */
export function withDefault(template: Expr, key: string, fallback: Expr): Expr {
  const given = metadataField(template, key);
  if (given.kind === 'template' || (given.kind === 'literal' && given.value !== undefined && given.value !== null))
    return template;
  // A computed value may turn out to be absent.
  return setMetadata(
    template,
    key,
    given.kind === 'literal' ? fallback : call(OPERATIONS.default, orDefault, [given, fallback]),
  );
}

const orDefault = (value: unknown, fallback: unknown): unknown => value ?? fallback;
