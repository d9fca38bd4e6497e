import { encodeBase64 } from '@trivet/core/kubernetes';
import { OPERATIONS, operationOf } from '@trivet/core/tracing';
import { call, defineOperations, type Expr, FALSE, find, here, member, type Operation, TRUE } from '@trivet/tracking';
import { MEANINGS } from './meanings.js';

/** The instance, whose `spec` and `metadata` are not known while the definition is emitted. */
export const INSTANCE: Expr = { kind: 'variable', name: 'instance' };
export const SPEC = member(INSTANCE, 'spec');

/** Variables with this prefix stand for symbolic values. Those of core's `each` stand for live ones. */
export const SYMBOLIC = 'symbolic ';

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

/** The same, remembering the user's line in case it cannot be printed. */
export const opHere = (name: OwnOperationName, ...args: Expr[]): Expr => call(OWN[name], MEANINGS[name], args, here());

export const base64Of = (text: Expr): Expr => call(OPERATIONS.base64, encodeBase64, [text], here());

export const isTrue = (expr: Expr): boolean => expr.kind === 'literal' && expr.value === true;
export const isFalse = (expr: Expr): boolean => expr.kind === 'literal' && expr.value === false;
export const bool = (value: unknown): Expr => (value ? TRUE : FALSE);

export const not = (test: Expr): Expr => (test.kind === 'literal' ? bool(!test.value) : op('!', test));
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
