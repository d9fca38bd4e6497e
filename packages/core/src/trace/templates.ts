import { ABSENT, type Expr, type Field, isAbsent, member, type Path, refuse } from '@trivet/tracking';

export const fieldAt = (template: Expr, path: Path): Expr =>
  path.reduce<Expr>((at, key) => (isAbsent(at) ? ABSENT : member(at, key)), template);

/** Adds a field, in the place of the one with its key if there is one. */
export function putField(fields: Field[], field: Field): void {
  const index = fields.findIndex((other) => other[0] === field[0]);
  fields[index < 0 ? fields.length : index] = field;
}

/** `object` with `key` set to `value`, in its old place if it had one. */
function setKey(object: Expr, key: string, value: Expr): Expr {
  if (object.kind === 'conditional') {
    return { ...object, yes: setKey(object.yes, key, value), no: setKey(object.no, key, value) };
  }
  if (object.kind === 'literal' && !object.value) return { kind: 'object', fields: [[key, value]] };
  if (object.kind !== 'object') {
    refuse(
      'invalid-manifest',
      'metadata must be an object with known fields.',
      'Write metadata: { … }; its fields may be Pending.',
    );
  }
  const fields = [...object.fields];
  putField(fields, [key, value]);
  return { kind: 'object', fields };
}

export const setMetadata = (template: Expr, key: string, value: Expr): Expr =>
  setKey(template, 'metadata', setKey(member(template, 'metadata'), key, value));

/** `template` with a default for a field of its metadata. */
export function withDefault(template: Expr, key: string, fallback: Expr): Expr {
  const given = fieldAt(template, ['metadata', key]);
  if (given.kind === 'template' || (given.kind === 'literal' && given.value !== undefined && given.value !== null))
    return template;
  // A computed value may turn out to be absent.
  return setMetadata(
    template,
    key,
    given.kind === 'literal' ? fallback : { kind: 'call', name: 'default', fn: orDefault, args: [given, fallback] },
  );
}

const orDefault = (value: unknown, fallback: unknown): unknown => value ?? fallback;
