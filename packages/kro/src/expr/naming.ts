// A value that is used twice in the next one, and so on, is small as a graph and exponential as a tree:
//
//     if (a > most) most = a;  if (b > most) most = b;  …
//
// So an expression that has grown large is wrapped in a `named` node. Whatever walks expressions as trees stops there,
// and the printer translates its content once.
import { type Call, children, type Expr, isConstant, same } from '@trivet/tracking';
import type { Facts } from './facts.js';
import { argsOf, isWhollySymbolic, op } from './operations.js';
import { itemSchemaOf, type Summary, typeOf } from './value-type.js';

/** More nodes than this get a name. */
const LARGEST = 40;

export interface Named extends Call {
  /** What held in every place where it was computed, and so holds wherever it is used. */
  facts: Facts;
  summary: Summary;
  /** The variables that it mentions. */
  readonly variables: ReadonlySet<string>;
  readonly readsResources: boolean;
}

export const isNamed = (expr: Expr): expr is Named => argsOf(expr, 'named') !== undefined;

const sizes = new WeakMap<Expr, number>();

function sizeOf(expr: Expr): number {
  if (isConstant(expr) || isNamed(expr) || (expr.kind === 'member' && sizeOf(expr.object) === 1)) return 1;
  const size = sizes.get(expr) ?? children(expr).reduce((sum, child) => sum + sizeOf(child), 1);
  sizes.set(expr, size);
  return size;
}

/** Whether a reader of the manifest, or a later spread or loop, needs to see the parts of `expr`. */
function isStructure(expr: Expr): boolean {
  if (expr.kind === 'conditional') return isStructure(expr.yes) || isStructure(expr.no);
  const isData = ['object', 'array', 'group', 'collect'].includes(expr.kind);
  return isData || argsOf(expr, 'concat') !== undefined || argsOf(expr, 'merge') !== undefined;
}

function inputsOf(content: Expr): Pick<Named, 'variables' | 'readsResources'> {
  const variables = new Set<string>();
  let readsResources = false;
  const visit = (expr: Expr): void => {
    if (expr.kind === 'variable') variables.add(expr.name);
    readsResources ||= expr.kind === 'read' || expr.kind === 'ready' || (isNamed(expr) && expr.readsResources);
    if (isNamed(expr)) for (const name of expr.variables) variables.add(name);
    else children(expr).forEach(visit);
  };
  visit(content);
  return { variables, readsResources };
}

const summarise = (expr: Expr, facts: Facts): Summary => ({ ...typeOf(expr, facts), items: itemSchemaOf(expr, facts) });

/** The names that each trace has given, by the size of their content. A trace is known by its schema. */
const given = new WeakMap<object, Map<number, Named[]>>();

/** `expr`, under a name if it is large. The same computation on another path gets the same node. */
export function compact(expr: Expr, facts: Facts): Expr {
  const isComputed = expr.kind === 'call' || expr.kind === 'conditional';
  const size = isComputed ? sizeOf(expr) : 1;
  if (size <= LARGEST || isStructure(expr) || !isWhollySymbolic(expr)) return expr;

  const bySize = given.get(facts.instance) ?? new Map<number, Named[]>();
  given.set(facts.instance, bySize);
  const others = bySize.get(size) ?? [];
  const earlier = others.find((other) => same(other.args[0] as Expr, expr));
  if (earlier) {
    earlier.facts = earlier.facts.sharedWith(facts);
    earlier.summary = summarise(expr, earlier.facts);
    return earlier;
  }

  const summary = summarise(expr, facts);
  // A function of its own lets `same` tell it from other names without looking inside.
  const named: Named = {
    ...(op('named', expr) as Call),
    fn: (value: unknown) => value,
    facts,
    summary,
    ...inputsOf(expr),
  };
  bySize.set(size, [...others, named]);
  return named;
}
