import {
  children,
  conditional,
  describe,
  EXCLUDED,
  type Expr,
  find,
  isConstant,
  mapChildren,
  type Read,
  type Site,
  same,
  TrivetError,
} from '@trivet/tracking';
import type { Declaration, Frame } from '../model.js';
import { DeclaredValues } from './declared-values.js';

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

const REWRITTEN: ReadonlySet<Expr['kind']> = new Set(['read', 'group', 'excluded', 'orElse']);
const settled = new WeakMap<Expr, boolean>();

/** Whether resolving leaves `expr` as it is, wherever it stands. One that many branches share is then walked once. */
function isSettled(expr: Expr): boolean {
  if (isConstant(expr)) return true;
  const result = settled.get(expr) ?? (!REWRITTEN.has(expr.kind) && children(expr).every(isSettled));
  settled.set(expr, result);
  return result;
}

/** Rewrites reads: a declared value takes the place of the read, and a read of what may be left out gets its condition. */
export class Resolver {
  private readonly declared: DeclaredValues;

  constructor(
    private readonly declarations: ReadonlyMap<string, Declaration>,
    mayBeAbsent: (expr: Expr) => boolean,
  ) {
    this.declared = new DeclaredValues((expr, source) => this.resolve(expr, placeOf(source, true)), mayBeAbsent);
  }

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
    if (expr.kind === 'call' && isSettled(expr)) return expr;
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

    let value = this.declared.at(read, source);
    if (source.frames.length === 0) return value;
    for (const frame of source.frames.toReversed()) {
      if (frame.kind === 'each' || frame.proven || holds(place, frame.test)) continue;
      if (!place.lenient) this.refuseExcluded(describe(read), place);
      value = conditional(this.resolve(frame.test, placeOf(source, true)), value, EXCLUDED);
    }
    return value;
  }
}
