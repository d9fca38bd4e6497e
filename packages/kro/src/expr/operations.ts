import type { JsonSchema } from '@trivet/core';
import { encodeBase64 } from '@trivet/core/kubernetes';
import { OPERATIONS, operationOf } from '@trivet/core/tracing';
import {
  ABSENT,
  call,
  defineOperations,
  type Expr,
  FALSE,
  find,
  here,
  isConstant,
  literal,
  mapChildren,
  member,
  type Operation,
  type Site,
  TRUE,
} from '@trivet/tracking';
import { MEANINGS } from './meanings.js';

/** The instance, whose `spec` and `metadata` are not known while the definition is emitted. */
export const INSTANCE: Expr = { kind: 'variable', name: 'instance' };
export const SPEC = member(INSTANCE, 'spec');

/** Variables with this prefix stand for symbolic values. Those of core's `each` stand for live ones. */
export const SYMBOLIC = 'symbolic ';

/** The variable for the live object in a `readyWhen` function. */
export const LIVE = `${SYMBOLIC}live`;

export type OwnOperationName = keyof typeof MEANINGS;
/** A key of the operations that kro knows: its own and core's. */
export type OperationName = OwnOperationName | keyof typeof OPERATIONS;

const OWN = defineOperations('kro', Object.keys(MEANINGS) as OwnOperationName[]);
const NAMES = new Map<Operation | undefined, OperationName>(
  Object.entries({ ...OWN, ...OPERATIONS }).map(([name, operation]) => [operation, name as OperationName]),
);

/** Which of the known operations `expr` is a call of. That goes by the operation's identity, never by the call's label. */
export const operationNameOf = (expr: Expr): OperationName | undefined =>
  expr.kind === 'call' ? NAMES.get(operationOf(expr)) : undefined;

/** The arguments of `expr`, if it is a call of that operation. */
export const argsOf = (expr: Expr, name: OperationName): readonly Expr[] | undefined =>
  expr.kind === 'call' && operationNameOf(expr) === name ? expr.args : undefined;

export function isCallOf(expr: Expr, names: readonly OperationName[]): boolean {
  const name = operationNameOf(expr);
  return name !== undefined && names.includes(name);
}

export const op = (name: OwnOperationName, ...args: Expr[]): Expr => call(OWN[name], MEANINGS[name], args);

let pinnedSite: Site | undefined;

/** The user's line. Many frames of the host may lie above it. */
export const siteNow = (): Site => pinnedSite ?? here(80);

/** Blames the line that is running for all that `code` computes, as the call of a package is for what the package does. */
export function atThisLine<Result>(code: (site: Site) => Result): Result {
  const outer = pinnedSite;
  pinnedSite = siteNow();
  try {
    return code(pinnedSite);
  } finally {
    pinnedSite = outer;
  }
}

/** The same as `op`, remembering the user's line in case it cannot be printed. */
export const opHere = (name: OwnOperationName, ...args: Expr[]): Expr =>
  call(OWN[name], MEANINGS[name], args, siteNow());

export const base64Of = (text: Expr): Expr => call(OPERATIONS.base64, encodeBase64, [text], siteNow());

export const lambda = (variable: string, body: Expr): Expr => ({ kind: 'lambda', params: [variable], body });

/** A symbolic variable. With a schema it is certainly there, and of that type. */
export function variableOf(name: string, schema?: JsonSchema): Expr {
  const variable = { kind: 'variable', name, schema } as const;
  return variable;
}

export const schemaOfVariable = (expr: Expr): JsonSchema | undefined =>
  expr.kind === 'variable' ? Reflect.get(expr, 'schema') : undefined;

/**
 * Stands for `undefined` where an object has no such key at all. A manifest is the same either way, but a spread or
 * `Object.keys` is not. It is told from `ABSENT` by identity.
 */
export const MISSING: Expr = { ...ABSENT };

export const isNullishLiteral = (expr: Expr): boolean =>
  expr.kind === 'literal' && (expr.value === undefined || expr.value === null);

export function stringOf(expr: Expr): Expr {
  if (expr.kind === 'template' || argsOf(expr, 'String')) return expr;
  if (expr.kind === 'literal') return literal(String(expr.value));
  const isPicked = expr.kind === 'conditional' && isConstantChoice(expr);
  return isPicked ? { ...expr, yes: stringOf(expr.yes), no: stringOf(expr.no) } : opHere('String', expr);
}

export const isTrue = (expr: Expr): boolean => expr.kind === 'literal' && expr.value === true;
export const isFalse = (expr: Expr): boolean => expr.kind === 'literal' && expr.value === false;
export const bool = (value: unknown): Expr => (value ? TRUE : FALSE);

export function not(test: Expr): Expr {
  if (test.kind === 'literal') return bool(!test.value);
  const [negated] = argsOf(test, '!') ?? [];
  return negated && argsOf(negated, '!') ? negated : op('!', test);
}
export const and = (a: Expr, b: Expr): Expr =>
  isTrue(a) ? b : isTrue(b) || isFalse(a) ? a : { kind: 'conditional', test: a, yes: b, no: FALSE };
export const or = (a: Expr, b: Expr): Expr =>
  isFalse(a) ? b : isFalse(b) || isTrue(a) ? a : { kind: 'conditional', test: a, yes: TRUE, no: b };
export const withFallback = (value: Expr, fallback: Expr): Expr => ({
  kind: 'conditional',
  test: op('nullish', value),
  yes: fallback,
  no: value,
});

/** Whether every branch of `expr` is a literal. */
export const isConstantChoice = (expr: Expr): boolean =>
  expr.kind === 'literal' || (expr.kind === 'conditional' && isConstantChoice(expr.yes) && isConstantChoice(expr.no));

export const mentions = (expr: Expr, variable: string): boolean =>
  find(expr, (node) => node.kind === 'variable' && node.name === variable) !== undefined;

/** Core's calls that give a plain value wherever their arguments are plain. */
const TRANSPARENT: readonly OperationName[] = ['uniqueName', 'nameStep', 'default', 'items', 'String'];
/** The calls that are Pending on every back end. */
const ALWAYS_LIVE: readonly OperationName[] = ['derived', 'secretValue', 'cel'];

/** Whether `expr` is unknown only for want of a spec. The other back ends have a plain value here, open to any operator. */
export function isSymbolic(expr: Expr): boolean {
  switch (expr.kind) {
    case 'variable':
      return expr === INSTANCE || expr.name.startsWith(SYMBOLIC);
    case 'member':
      return isSymbolic(expr.object);
    case 'group':
      return isSymbolic(expr.value);
    case 'conditional':
      return isSymbolic(expr.test);
    case 'collect':
      return isSymbolic(expr.list);
    case 'template':
      return expr.parts.every(isSymbolic);
    case 'call':
      return isCallOf(expr, TRANSPARENT) ? expr.args.every(isSymbolic) : !isCallOf(expr, ALWAYS_LIVE);
    default:
      return expr.kind !== 'read' && expr.kind !== 'ready' && expr.kind !== 'orElse';
  }
}

/** Whether no branch of `expr` is live either. */
export const isWhollySymbolic = (expr: Expr): boolean =>
  isSymbolic(expr) && (expr.kind !== 'conditional' || (isWhollySymbolic(expr.yes) && isWhollySymbolic(expr.no)));

/** `expr` with `replace` applied from the top down, to each node once. A node that it replaces is not entered. */
export function rewritten(expr: Expr, replace: (node: Expr) => Expr | undefined): Expr {
  const done = new Map<Expr, Expr>();
  const visit = (node: Expr): Expr => {
    const result = done.get(node) ?? replace(node) ?? (isConstant(node) ? node : mapChildren(node, visit));
    done.set(node, result);
    return result;
  };
  return visit(expr);
}

/** `expr` with `value` for a variable. A named expression that mentions the variable loses its name. */
export function substituted(expr: Expr, variable: string, value: Expr): Expr {
  if (value.kind === 'variable' && value.name === variable) return expr;
  return rewritten(expr, (node) => {
    if (node.kind === 'variable') return node.name === variable ? value : node;
    const [content] = argsOf(node, 'named') ?? [];
    return content && (mentions(content, variable) ? substituted(content, variable, value) : node);
  });
}
