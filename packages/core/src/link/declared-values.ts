import {
  call,
  conditional,
  describe,
  EXCLUDED,
  type Expr,
  indexOfKey,
  isAbsent,
  type Path,
  type Read,
  same,
  TrivetError,
} from '@trivet/tracking';
import { isSecretKind } from '../kinds/facts.js';
import type { Declaration, ExternalDeclaration, ResourceDeclaration } from '../model.js';
import { OPERATIONS } from '../operations.js';
import { isScalarSchema, schemaAt } from '../schema/json-schema.js';
import { encodeBase64 } from '../secret-data.js';
import { asSecret } from './taint.js';

type ObjectDeclaration = ResourceDeclaration | ExternalDeclaration;

const encode = (text: string | undefined): string | undefined => (text === undefined ? text : encodeBase64(text));

/** Finds in a declaration's own template the values that others read from it. */
export class DeclaredValues {
  private readonly values = new Map<Expr, Map<string, Expr>>();
  private readonly open: Read[] = [];

  constructor(
    private readonly resolve: (expr: Expr, source: Declaration) => Expr,
    private readonly mayBeAbsent: (expr: Expr) => boolean,
  ) {}

  /** The scalar that `source` itself declares at the path that is read, or else the live read. */
  at(read: Read, source: Declaration): Expr {
    if (source.role === 'extension' || (source.role === 'external' && source.many)) return read;
    const { 0: top, 1: key } = read.path;
    if (!isSecretKind(source.type) || (top !== 'data' && top !== 'stringData'))
      return this.pick(source.template, read.path, read, source, read);

    if (top === 'stringData') {
      const value = this.pick(source.template, read.path, read, source, EXCLUDED);
      if (value !== EXCLUDED) return asSecret(value);
      const fix = 'Use secretValue(handle, key).';
      throw new TrivetError('unknown-field', `A cluster never returns ${describe(read)}.`, {
        fix,
        id: source.id,
        site: source.site,
      });
    }
    // stringData wins over data, as it does on the server.
    const text =
      key === undefined
        ? EXCLUDED
        : this.pick(source.template, ['stringData', ...read.path.slice(1)], read, source, EXCLUDED);
    if (text !== EXCLUDED && text.kind !== 'conditional' && text.kind !== 'orElse')
      return asSecret(call(OPERATIONS.base64, encode, [text]));
    return text === EXCLUDED ? asSecret(this.pick(source.template, read.path, read, source, read)) : read;
  }

  private pick(at: Expr, rest: Path, read: Read, source: ObjectDeclaration, live: Expr): Expr {
    const key = rest[0];
    if (at.kind === 'group') return this.pick(at.value, rest, read, source, live);
    if (at.kind === 'conditional') {
      const [yes, no] = [at.yes, at.no].map((branch) => this.pick(branch, rest, read, source, live)) as [Expr, Expr];
      return yes === live && no === live ? live : conditional(this.value(at.test, read, source), yes, no);
    }
    if (key !== undefined) {
      const next = stepInto(at, key, this.mayBeAbsent);
      return next ? this.pick(next, rest.slice(1), read, source, live) : live;
    }
    if (at.kind === 'literal') return at.value === undefined || at.value === null ? live : at;
    const schema = schemaAt(source.type.schema?.(), read.path);
    const isScalar = at.kind === 'template' || (schema ? isScalarSchema(schema) : isScalarPath(read.path, source));
    if (!isScalar || at.kind === 'object' || at.kind === 'array') return live;
    const value = this.value(at, read, source);
    return this.mayBeAbsent(value) ? { kind: 'orElse', value, fallback: live } : value;
  }

  /** A part of the source's template, resolved once however many read it. */
  private value(expr: Expr, read: Read, source: Declaration): Expr {
    const known = this.values.get(expr) ?? new Map<string, Expr>();
    this.values.set(expr, known);
    let value = known.get(source.id);
    if (value) return value;
    const start = this.open.findIndex((other) => same(other, read));
    if (start >= 0) {
      const path = [...this.open.slice(start), read].map(describe).join(' -> ');
      throw new TrivetError('cycle', `These values are defined by each other: ${path}.`, {
        fix: 'Give one of them a value.',
        id: source.id,
        site: source.site,
      });
    }
    this.open.push(read);
    value = this.resolve(expr, source);
    this.open.pop();
    known.set(source.id, value);
    return value;
  }
}

function stepInto(at: Expr, key: string | number, mayBeAbsent: (expr: Expr) => boolean): Expr | undefined {
  if (at.kind === 'object') return at.fields[indexOfKey(at.fields, String(key))]?.[1];
  if (at.kind !== 'array' || typeof key !== 'number') return undefined;
  // Absent items are dropped from a manifest, so a position is known only after items that are certainly there.
  const items = at.items.filter((item) => !isAbsent(item)).slice(0, key + 1);
  return items.some((item) => item.kind === 'conditional' || mayBeAbsent(item)) ? undefined : items[key];
}

/** Paths that hold a scalar in every kind, or in every Secret. */
function isScalarPath([top, field, ...rest]: Path, { type }: ObjectDeclaration): boolean {
  if (top !== 'metadata') return isSecretKind(type) && field !== undefined;
  return field === 'name' || field === 'namespace' || rest.length === 1;
}
