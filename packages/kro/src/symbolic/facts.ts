import type { JsonSchema } from '@trivet/core';
import { schemaAt } from '@trivet/core/schema';
import {
  type Collect,
  type Conditional,
  conditional,
  type Expr,
  isConstant,
  type Lambda,
  mapChildren,
  same,
} from '@trivet/tracking';
import { argsOf, INSTANCE, isFalse, isSymbolic, isTrue, mentions, op, operationNameOf } from './operations.js';

export interface SpecField {
  readonly schema: JsonSchema;
  readonly isOptional: boolean;
}

export const isAlwaysSet = (parent: JsonSchema, key: string | number): boolean =>
  key === 'length' && !parent.properties
    ? parent.type === 'array' || parent.type === 'string'
    : parent.required?.includes(String(key)) === true || parent.properties?.[key]?.default !== undefined;

/** What is known at some point of a trace: the instance's schema, and which conditions hold. Immutable. */
export class Facts {
  constructor(
    readonly instance: JsonSchema,
    private readonly known: readonly (readonly [test: Expr, holds: boolean])[] = [],
  ) {}

  /** The schema of a field of the instance. */
  field(expr: Expr): SpecField | undefined {
    if (expr === INSTANCE) return { schema: this.instance, isOptional: false };
    const parent = expr.kind === 'member' ? this.field(expr.object) : undefined;
    const schema = expr.kind === 'member' && schemaAt(parent?.schema, [expr.key]);
    if (!schema || !parent) return undefined;
    const parentMayLack = parent.isOptional && this.recall(op('nullish', expr.object)) !== false;
    return { schema, isOptional: parentMayLack || !isAlwaysSet(parent.schema, expr.key) };
  }

  /** These facts, and that `test` is truthy or not, with all that plainly follows. */
  given(test: Expr, holds = true): Facts {
    const negated = argsOf(test, '!')?.[0];
    const inner = argsOf(test, 'Boolean')?.[0];
    if (negated) return this.given(negated, !holds);
    if (inner) return this.given(inner, holds);
    if (test.kind === 'literal') return this;
    let facts = new Facts(this.instance, [...this.known, [test, holds]]);
    if (test.kind === 'conditional') {
      const [yes, no] = [this.given(test.test), this.given(test.test, false)];
      if (no.truth(test.no) === !holds) return facts.given(test.test).given(test.yes, holds);
      if (yes.truth(test.yes) === !holds) return facts.given(test.test, false).given(test.no, holds);
      return facts;
    }
    // A value that is truthy, equal to a constant or not nullish is there, and so are the objects above it.
    const [compared, constant] = argsOf(test, '===') ?? [];
    const [absent] = argsOf(test, 'nullish') ?? [];
    let present = absent
      ? !holds && absent
      : holds && (constant?.kind === 'literal' ? compared : test.kind !== 'call' && test);
    for (; present; present = present.kind === 'member' && present.object) {
      facts = new Facts(this.instance, [...facts.known, [op('nullish', present), false]]);
    }
    return facts;
  }

  /** The facts that still hold where `variable` is bound anew. */
  without(variable: string): Facts {
    return new Facts(
      this.instance,
      this.known.filter(([test]) => !mentions(test, variable)),
    );
  }

  private recall(test: Expr): boolean | undefined {
    if (this.known.length === 0) return undefined;
    return this.known.find((fact) => same(fact[0], test))?.[1];
  }

  /** Whether `test` is truthy, if that follows. */
  truth(test: Expr): boolean | undefined {
    if (test.kind === 'literal') return Boolean(test.value);
    if (test.kind === 'group') return this.truth(test.value);
    if (isStructure(test) || knownLength(test) > 0) return true;
    const recalled = this.recall(test);
    if (recalled !== undefined) return recalled;
    if (test.kind === 'conditional') {
      const branch = this.truth(test.test);
      if (branch !== undefined) return this.truth(branch ? test.yes : test.no);
      const yes = this.given(test.test).truth(test.yes);
      return yes !== undefined && yes === this.given(test.test, false).truth(test.no) ? yes : undefined;
    }
    if (test.kind !== 'call') {
      const isAbsent = this.recall(op('nullish', test));
      const field = this.field(test);
      if (isAbsent) return false;
      return field && isNeverFalsy(field.schema) && (!field.isOptional || isAbsent === false) ? true : undefined;
    }
    const [a, b] = test.args;
    if (!a) return undefined;
    switch (operationNameOf(test)) {
      case 'Boolean':
      case 'checked':
        return this.truth(a);
      case '!': {
        const truth = this.truth(a);
        return truth === undefined ? undefined : !truth;
      }
      case 'nullish':
        return this.isNullish(a);
      case '===':
        return b?.kind === 'literal' ? this.equals(a, b.value) : undefined;
      default:
        return undefined;
    }
  }

  private isNullish(value: Expr): boolean | undefined {
    if (value.kind === 'literal') return value.value === undefined || value.value === null;
    const isThere =
      isStructure(value) ||
      value.kind === 'template' ||
      value.kind === 'group' ||
      this.field(value)?.isOptional === false;
    return isThere ? false : undefined;
  }

  private equals(value: Expr, constant: unknown): boolean | undefined {
    if (value.kind === 'literal') return value.value === constant;
    if (this.recall(op('nullish', value))) return false;
    const ruledOut: unknown[] = [];
    for (const [test, holds] of this.known) {
      const [other, known] = argsOf(test, '===') ?? [];
      if (!other || known?.kind !== 'literal' || !same(other, value)) continue;
      if (holds) return known.value === constant;
      ruledOut.push(known.value);
    }
    const field = this.field(value);
    const left = field?.schema.enum?.filter((each) => !ruledOut.includes(each));
    if (left && !left.includes(constant)) return false;
    return left?.length === 1 && !field?.isOptional ? true : undefined;
  }

  /** `expr` without the branches that these facts rule out. */
  readonly restrict = (expr: Expr): Expr => {
    if (isConstant(expr) || expr.kind === 'variable' || expr.kind === 'read') return expr;
    if (expr.kind === 'collect' || expr.kind === 'lambda') return this.restrictBody(expr);
    return expr.kind === 'conditional' && isSymbolic(expr.test)
      ? this.restrictChoice(expr)
      : mapChildren(expr, this.restrict);
  };

  private restrictBody(expr: Collect | Lambda): Expr {
    const names = expr.kind === 'collect' ? [expr.variable] : expr.params;
    const inner = names.reduce<Facts>((facts, name) => facts.without(name), this);
    return mapChildren(expr, (child) =>
      (expr.kind === 'collect' && child === expr.list ? this : inner).restrict(child),
    );
  }

  private restrictChoice(expr: Conditional): Expr {
    const branch = this.truth(expr.test);
    if (branch !== undefined) return this.restrict(branch ? expr.yes : expr.no);
    const test = this.restrict(expr.test);
    const yes = isConstant(expr.yes) ? expr.yes : this.given(expr.test).restrict(expr.yes);
    const no = isConstant(expr.no) ? expr.no : this.given(expr.test, false).restrict(expr.no);
    if (test === expr.test && yes === expr.yes && no === expr.no) return expr;
    return same(yes, no) ? yes : isTrue(yes) && isFalse(no) ? op('Boolean', test) : conditional(test, yes, no);
  }
}

/** How many characters a text has at least. */
export function knownLength(expr: Expr): number {
  const inner = (argsOf(expr, 'String') ?? argsOf(expr, 'checked'))?.[0];
  if (expr.kind === 'template') return expr.parts.reduce((sum, part) => sum + knownLength(part), 0);
  return inner ? knownLength(inner) : expr.kind === 'literal' && typeof expr.value === 'string' ? expr.value.length : 0;
}

export const isNeverFalsy = (schema: JsonSchema): boolean =>
  schema.type === 'object' ||
  schema.type === 'array' ||
  Number(schema.minLength ?? schema.minimum) > 0 ||
  schema.enum?.every(Boolean) === true;

const isStructure = (expr: Expr): boolean =>
  expr.kind === 'object' ||
  expr.kind === 'array' ||
  expr.kind === 'collect' ||
  (expr.kind === 'read' && expr.path.length === 0);
