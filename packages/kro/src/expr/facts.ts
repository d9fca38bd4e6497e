import type { JsonSchema } from '@trivet/core';
import { schemaAt } from '@trivet/core/schema';
import {
  type Call,
  type Collect,
  type Conditional,
  conditional,
  type Expr,
  isConstant,
  type Lambda,
  mapChildren,
  same,
} from '@trivet/tracking';
import {
  argsOf,
  INSTANCE,
  isCallOf,
  isFalse,
  isSymbolic,
  isTrue,
  mentions,
  op,
  operationNameOf,
  schemaOfVariable,
} from './operations.js';
import { itemSchemaOf, type SpecField, typeOf } from './value-type.js';

export const isAlwaysSet = (parent: JsonSchema, key: string | number): boolean =>
  key === 'length' && !parent.properties
    ? parent.type === 'array' || parent.type === 'string'
    : (typeof key === 'number' && key < Number(parent.minItems)) ||
      parent.required?.includes(String(key)) === true ||
      parent.properties?.[key]?.default !== undefined;

/** What is known at some point of a trace: the instance's schema, and which conditions hold. Immutable. */
export class Facts {
  constructor(
    readonly instance: JsonSchema,
    private readonly known: readonly (readonly [test: Expr, holds: boolean])[] = [],
    /** Sets of conditions that never all hold, because the body throws if they do. */
    private readonly impossible: readonly (readonly Expr[])[] = [],
  ) {}

  /** The schema of a field of the instance, or of an item of one. */
  field(expr: Expr): SpecField | undefined {
    if (expr === INSTANCE) return { schema: this.instance, isOptional: false };
    if (expr.kind === 'call') return this.computedField(expr);
    if (expr.kind !== 'member') {
      const schema = schemaOfVariable(expr);
      return schema && { schema, isOptional: false };
    }
    const parent = this.field(expr.object);
    if (!parent && typeof expr.key === 'number') return this.itemField(expr.object, expr.key);
    const schema = schemaAt(parent?.schema, [expr.key]);
    if (!schema || !parent) return undefined;
    const parentMayLack = parent.isOptional && this.recall(op('nullish', expr.object)) !== false;
    return { schema, isOptional: parentMayLack || !isAlwaysSet(parent.schema, expr.key) };
  }

  /** An item of a computed list. Splitting a text gives at least one. */
  private itemField(list: Expr, index: unknown): SpecField | undefined {
    const schema = itemSchemaOf(list, this);
    const [, separator] = argsOf(list, '.split') ?? [];
    const isThere = (index === 0 || index === -1) && separator !== undefined && knownLength(separator) > 0;
    return schema && { schema, isOptional: !isThere };
  }

  private computedField(expr: Call): SpecField | undefined {
    const [source, index] = expr.args;
    if (source && isCallOf(expr, ['.at'])) return this.itemField(source, index?.kind === 'literal' && index.value);
    if (source && isCallOf(expr, ['renamed'])) {
      const field = this.field(source);
      return field && { schema: field.schema, isOptional: !isConstant(expr.args.at(-1) ?? source) };
    }
    const isOptional = isCallOf(expr, ['get', '.find']);
    let schema: JsonSchema | undefined;
    if (source && isCallOf(expr, ['required', 'present'])) schema = this.field(source)?.schema;
    else if (source && (isOptional || isCallOf(expr, ['entry']))) {
      const container = this.field(source)?.schema;
      schema = itemSchemaOf(source, this) ?? (container?.properties ? undefined : schemaAt(container, ['']));
    }
    return schema && { schema, isOptional };
  }

  /** These facts, and that `test` is truthy or not, with all that plainly follows. */
  given(test: Expr, holds = true): Facts {
    const facts = this.assuming(test, holds);
    if (this.impossible.length === 0) return facts;
    const fresh = new Facts(this.instance, facts.known);
    return this.impossible.reduce((all, conditions) => all.excluding(conditions), fresh);
  }

  /** These facts, and that `conditions` do not all hold. */
  excluding(conditions: readonly Expr[]): Facts {
    const bare = new Facts(this.instance, this.known);
    const truths = conditions.map((each) => bare.truth(each));
    const open = conditions.filter((_, index) => truths[index] === undefined);
    const [only, second] = open;
    if (truths.includes(false) || !only) return this;
    if (second) return new Facts(this.instance, this.known, [...this.impossible, open]);
    return new Facts(this.instance, bare.assuming(only, false).known, this.impossible);
  }

  private noting(test: Expr, holds: boolean): Facts {
    return new Facts(this.instance, [...this.known, [test, holds]]);
  }

  /** `depth` limits how many named expressions are looked into, since each may use the next one many times. */
  private assuming(test: Expr, holds: boolean, depth = 2): Facts {
    const [negated] = argsOf(test, '!') ?? [];
    const [inner] = argsOf(test, 'Boolean') ?? [];
    const [content] = argsOf(test, 'named') ?? [];
    if (negated) return this.assuming(negated, !holds, depth);
    if (inner) return this.assuming(inner, holds, depth);
    if (test.kind === 'literal' || this.recall(test) === holds) return this;
    let facts = this.noting(test, holds);
    if (content) return depth > 0 ? facts.assuming(content, holds, depth - 1) : facts;
    if (test.kind === 'conditional') {
      const side = [false, true].find((each) => this.branchTruth(test, each) === !holds);
      if (side === undefined) return facts;
      return facts.assuming(test.test, !side, depth).assuming(side ? test.no : test.yes, holds, depth);
    }
    // A value that is truthy, equal to a constant or not nullish is there, and so are the objects above it.
    const [compared, constant] = argsOf(test, '===') ?? [];
    const [absent] = argsOf(test, 'nullish') ?? [];
    let present = absent ? !holds && absent : holds && (constant?.kind === 'literal' ? compared : test);
    if (present === test && typeOf(test, this).isPresent && test.kind === 'call') return facts;
    for (; present; present = present.kind === 'member' && present.object)
      facts = facts.noting(op('nullish', present), false);
    return facts;
  }

  /** The truth of one branch of a conditional, where that branch is taken. */
  private branchTruth({ test, yes, no }: Conditional, side: boolean): boolean | undefined {
    const branch = side ? yes : no;
    if (branch.kind === 'literal') return Boolean(branch.value);
    if (same(branch, test)) return side;
    // Going through a long chain of conditions for each of its links would take exponential time.
    const facts = test.kind === 'conditional' ? this.noting(test, side) : this.assuming(test, side, 0);
    return facts.truth(branch);
  }

  /** The facts that hold where `variable` is bound anew: to an item of `list`, if that is given. */
  without(variable: string, list?: Expr): Facts {
    const known = this.known.filter(([test]) => !mentions(test, variable));
    const impossible = this.impossible.filter((tests) => !tests.some((test) => mentions(test, variable)));
    const facts = new Facts(this.instance, known, impossible);
    const [, filter] = (list && argsOf(list, '.filter')) ?? [];
    return filter?.kind === 'lambda' && filter.params[0] === variable ? facts.given(filter.body) : facts;
  }

  /** What these facts and `other` agree on. */
  sharedWith(other: Facts): Facts {
    return new Facts(
      this.instance,
      this.known.filter(([test, holds]) => other.recall(test) === holds),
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
      const yes = this.branchTruth(test, true);
      return yes !== undefined && yes === this.branchTruth(test, false) ? yes : undefined;
    }
    if (test.kind !== 'call' || isCallOf(test, ['get', 'entry', '.find', '.at', 'required', 'renamed'])) {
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
      case 'Array.isArray':
        return this.isList(a);
      case '===':
        return b?.kind === 'literal' ? this.equals(a, b.value) : undefined;
      default: {
        const { type, isPresent } = typeOf(test, this);
        return isPresent && (type === 'list' || type === 'object') ? true : undefined;
      }
    }
  }

  private isNullish(value: Expr): boolean | undefined {
    if (value.kind === 'literal') return value.value === undefined || value.value === null;
    return value.kind === 'group' || typeOf(value, this).isPresent ? false : undefined;
  }

  private isList(value: Expr): boolean | undefined {
    const { type, isPresent } = typeOf(value, this);
    if (type === 'list') return isPresent || this.recall(op('nullish', value)) === false || undefined;
    return type === undefined ? undefined : false;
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
    const { type } = typeOf(value, this);
    if (type && constant !== undefined && constant !== null && type !== typeof constant) return false;
    return left?.length === 1 && !field?.isOptional ? true : undefined;
  }

  /** `expr` without the branches that these facts rule out. */
  readonly restrict = (expr: Expr): Expr => {
    if (isConstant(expr) || expr.kind === 'variable' || expr.kind === 'read' || isCallOf(expr, ['named'])) return expr;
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
