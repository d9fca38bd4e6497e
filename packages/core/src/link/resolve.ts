import {
  call,
  conditional,
  describe,
  EXCLUDED,
  type Expr,
  find,
  indexOfKey,
  isAbsent,
  isConstant,
  mapChildren,
  type Path,
  type Read,
  type Site,
  same,
  TrivetError,
} from '@trivet/tracking';
import { isSecretKind } from '../known-kinds.js';
import type { Declaration, Frame } from '../model.js';
import { isScalarSchema, schemaAt } from '../schema/json-schema.js';
import { encodeBase64 } from '../secret-data.js';
import { asSecret } from './taint.js';

/** Where an expression stands: who holds it, and what is known there. */
interface Place {
  readonly id: string | undefined;
  readonly site: Site;
  readonly frames: readonly Frame[];
  /** Inside `orElse` or the status, where a value may be left out. */
  readonly lenient: boolean;
  /** The computations that have been resolved here. */
  memo: Map<Expr, Expr> | undefined;
}

const placeOf = ({ id, site, frames }: Pick<Place, 'id' | 'site' | 'frames'>, lenient = false): Place => ({
  id,
  site,
  frames,
  lenient,
  memo: undefined,
});
const inside = (place: Place, frame: Frame): Place => ({ ...place, frames: [...place.frames, frame], memo: undefined });
const holds = (place: Place, test: Expr): boolean =>
  place.frames.some((frame) => frame.kind === 'when' && same(frame.test, test));

/** Nodes that are no more work to walk than to write out, so that sharing them gains nothing. */
const STRUCTURE: ReadonlySet<Expr['kind']> = new Set(['object', 'array', 'template', 'member']);

const encode = (text: string | undefined): string | undefined => (text === undefined ? text : encodeBase64(text));

/** Rewrites reads: a declared value takes the place of the read, and a read of what may be left out gets its condition. */
export class Resolver {
  private readonly values = new Map<Expr, Map<string, Expr>>();
  private readonly open: Read[] = [];

  constructor(
    private readonly declarations: ReadonlyMap<string, Declaration>,
    private readonly mayBeAbsent: (expr: Expr) => boolean,
  ) {}

  declaration(declaration: Declaration): Declaration {
    const place = placeOf(declaration);
    const template = this.resolve(declaration.template, place);
    if (declaration.frames.length === 0 && declaration.steps.every(isConstant))
      return template === declaration.template ? declaration : { ...declaration, template };
    return {
      ...declaration,
      steps: declaration.steps.map((step) => this.resolve(step, place)),
      frames: declaration.frames.map((frame, depth): Frame => {
        const outer = placeOf({ ...declaration, frames: declaration.frames.slice(0, depth) });
        return frame.kind === 'when'
          ? { ...frame, test: this.resolve(frame.test, outer) }
          : { ...frame, list: this.resolve(frame.list, outer) };
      }),
      template,
    };
  }

  status(status: Expr, site: Site): Expr {
    return this.resolve(status, placeOf({ id: undefined, site, frames: [] }, true));
  }

  private resolve(expr: Expr, place: Place): Expr {
    if (isConstant(expr) || expr.kind === 'variable') return expr;
    if (expr.kind === 'read') return this.read(expr, place);
    if (STRUCTURE.has(expr.kind)) return mapChildren(expr, (child) => this.resolve(child, place));
    place.memo ??= new Map();
    const result = place.memo.get(expr) ?? this.rewrite(expr, place);
    place.memo.set(expr, result);
    return result;
  }

  private rewrite(expr: Expr, place: Place): Expr {
    switch (expr.kind) {
      case 'group':
        return this.resolve(expr.value, place);
      case 'excluded':
        return place.lenient ? expr : this.refuseExcluded('a resource', place);
      case 'conditional': {
        if (holds(place, expr.test)) return this.resolve(expr.yes, place);
        if (expr.no.kind === 'excluded' && !place.lenient) this.refuseExcluded(describe(expr.yes), place);
        const yes = this.resolve(expr.yes, inside(place, { kind: 'when', test: expr.test }));
        return conditional(this.resolve(expr.test, place), yes, this.resolve(expr.no, place));
      }
      case 'orElse': {
        const value = this.resolve(expr.value, placeOf(place, true));
        if (value.kind === 'excluded' || (value.kind === 'literal' && (value.value ?? null) === null))
          return this.resolve(expr.fallback, place);
        return ['literal', 'object', 'array'].includes(value.kind) &&
          !find(value, (node) => node.kind === 'read' || node.kind === 'excluded')
          ? value
          : { ...expr, value, fallback: this.resolve(expr.fallback, place) };
      }
      case 'collect': {
        const value = this.resolve(
          expr.value,
          inside(place, { kind: 'each', variable: expr.variable, list: expr.list }),
        );
        return { ...expr, list: this.resolve(expr.list, place), value };
      }
      default:
        return mapChildren(expr, (child) => this.resolve(child, place));
    }
  }

  private refuseExcluded(what: string, { id, site }: Place): never {
    throw new TrivetError('excluded-read', `This reads ${what}, which a condition may leave out.`, {
      fix: 'Put the reader under a when with the same condition, or use orElse(value, fallback).',
      id,
      site,
    });
  }

  private read(read: Read, place: Place): Expr {
    const source = this.declarations.get(read.source);
    const isOutside = (frame: Frame): boolean =>
      frame.kind === 'each' &&
      !place.frames.some((other) => other.kind === 'each' && other.variable === frame.variable);
    if (!source || source.frames.some(isOutside)) {
      const where = source ? 'from outside the each that declares it' : 'which belongs to another run of a body';
      const fix = source
        ? 'Return the value from the callback, and use the list that each returns.'
        : 'Do not keep handles between runs.';
      throw new TrivetError('pending-escaped', `This reads ${describe(read)} ${where}.`, {
        fix,
        id: place.id,
        site: place.site,
      });
    }

    let value = this.declared(read, source);
    if (source.frames.length === 0) return value;
    for (const frame of source.frames.toReversed()) {
      if (frame.kind === 'each' || frame.proven || holds(place, frame.test)) continue;
      if (!place.lenient) this.refuseExcluded(describe(read), place);
      value = conditional(this.resolve(frame.test, placeOf(source, true)), value, EXCLUDED);
    }
    return value;
  }

  /** The scalar that `source` itself declares at the path that is read, or else the live read. */
  private declared(read: Read, source: Declaration): Expr {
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
      return asSecret(call('base64', encode, [text]));
    return text === EXCLUDED ? asSecret(this.pick(source.template, read.path, read, source, read)) : read;
  }

  private pick(
    at: Expr,
    rest: Path,
    read: Read,
    source: Declaration & { role: 'resource' | 'external' },
    live: Expr,
  ): Expr {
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
    value = this.resolve(expr, placeOf(source, true));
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
function isScalarPath([top, field, ...rest]: Path, { type }: Declaration & { role: 'resource' | 'external' }): boolean {
  if (top !== 'metadata') return isSecretKind(type) && field !== undefined;
  return field === 'name' || field === 'namespace' || rest.length === 1;
}
