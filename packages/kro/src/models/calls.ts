// Calls that leave the user's lifted code.
import { holdsUnknown } from '@trivet/compiler/runtime';
import {
  currentRun,
  exprOf,
  find,
  type Invocation,
  isHandle,
  isPending,
  isPlainObject,
  locate,
  markNew,
  type Run,
  refuse,
  same,
  TrivetError,
  toExpr,
} from '@trivet/tracking';
import { atThisLine } from '../expr/operations.js';
import type { Machine } from '../symbolic/machine.js';
import { canSettle, narrow, settle, settleShape } from '../symbolic/settle.js';
import { contentOf, isSealed, shapes } from '../values/contents.js';
import { opaque } from '../values/materialise.js';
import { isChosenByStatement } from '../values/pick.js';

/** The fields of an argument that Trivet's API looks at while the body runs. It only places all others. */
const LOOKED_AT = [
  'apiVersion',
  'kind',
  'metadata',
  'name',
  'labels',
  'keep',
  'protect',
  'shared',
  'replaceable',
  'namespaced',
  'readyWhen',
  'key',
  'env',
  'ports',
  'mounts',
  'port',
];

const isData = (value: unknown): value is Record<string, unknown> => isPlainObject(value) && !isPending(value);

/** Whether `value` is one of several resources, objects or functions, which the API must be given one by one. */
function isAlternative(value: unknown): boolean {
  const expr = exprOf(value);
  if (contentOf(value)) return contentOf(value)?.kind === 'choice';
  return (
    expr?.kind === 'conditional' &&
    isChosenByStatement(expr) &&
    [expr.yes, expr.no].some((side) => find(side, isHandle))
  );
}

function isChosenConstant(machine: Machine, value: unknown): boolean {
  const expr = opaque(value);
  return expr !== undefined && !contentOf(value) && isChosenByStatement(expr) && canSettle(machine, value);
}

function forApi(machine: Machine, given: unknown, isId: boolean): unknown {
  if (isId && isChosenConstant(machine, given)) return settle(machine, given);
  const value = isAlternative(given) ? narrow(machine, given) : given;
  if (!isData(value)) return value;
  const isOption = (key: string): boolean => !['name', 'labels', 'port'].includes(key);
  const open = LOOKED_AT.filter(
    (key) => isAlternative(value[key]) || (isOption(key) && isChosenConstant(machine, value[key])),
  );
  const hasOptionalMounts = shapes.has(value.mounts as object);
  if (open.length === 0 && !hasOptionalMounts) return value;

  const copy = markNew({ ...value });
  if (hasOptionalMounts) copy.mounts = settleShape(machine, value.mounts);
  for (const key of open)
    copy[key] = isAlternative(value[key]) ? narrow(machine, value[key]) : settle(machine, value[key]);
  const shape = shapes.get(value);
  if (shape) shapes.set(copy, shape);
  return copy;
}

/** Trivet's API takes a Pending wherever it only places a value. For anything else it is called once for each choice. */
export function callOwn(machine: Machine, { args, call }: Invocation): unknown {
  const run = (): unknown => call(args.map((arg, index) => forApi(machine, arg, index === 0 && args.length > 1)));
  const isOpen = (arg: unknown): boolean =>
    opaque(arg) !== undefined ||
    (isData(arg) && LOOKED_AT.some((key) => opaque(arg[key]) || shapes.has(arg[key] as object)));
  return args.some(isOpen) ? machine.explorer.join(run) : call(args);
}

/** Notes that code which is not lifted may change anything in `value`. */
function willExpose(machine: Machine, value: unknown, seen: Set<unknown>): void {
  if (typeof value !== 'object' || value === null || seen.has(value) || isSealed(value)) return;
  seen.add(value);
  if (!Array.isArray(value) && !isPlainObject(value)) {
    if (!(value instanceof RegExp)) machine.explorer.willChangeUnseen(value);
    return;
  }
  machine.explorer.journal.willChange(value);
  for (const inner of Object.values(value)) willExpose(machine, inner, seen);
}

const COMPUTE_IT =
  'Compute it with ordinary operators, or pass the result in the spec. For structured text, `JSON.stringify(value)` compiles, and is YAML too.';

const refuseOutsider = (name: string): never =>
  refuse('untraceable', `${name} is not lifted, so it cannot be given a value that kro computes later.`, COMPUTE_IT);

/** A callback, whose result goes to code that is not lifted. */
function checked(machine: Machine, callback: unknown, name: string): unknown {
  if (typeof callback !== 'function') return callback;
  const apply = (target: object, self: unknown, values: unknown[]): unknown => {
    const result: unknown = Reflect.apply(target as () => unknown, self, values);
    if (!holdsUnknown(result) || find(exprOf(result) ?? { kind: 'excluded' }, isHandle)) return result;
    return canSettle(machine, result) ? settle(machine, result) : refuseOutsider(name);
  };
  return new Proxy(callback, { apply });
}

type Settle = (machine: Machine, value: unknown) => unknown;

/** Makes a call with what its arguments are on this path. Those are copies, so it may not change them. */
function callSettled(
  machine: Machine,
  { name, args, call }: Invocation,
  how: Settle,
  prepare = (arg: unknown) => arg,
): unknown {
  const settled = args.map((arg) => (holdsUnknown(arg) ? how(machine, arg) : arg));
  const copies = settled.filter((copy, index) => copy !== args[index]);
  const before = toExpr(copies);
  const result = call(settled.map(prepare));
  if (!same(before, toExpr(copies))) {
    refuse(
      'untraceable',
      `${name} changes an argument that depends on the spec.`,
      'Give it a copy, and use what it returns.',
    );
  }
  return result;
}

export function callForeign(machine: Machine, invocation: Invocation): unknown {
  const { name, receiver, args } = invocation;
  const isInstance =
    typeof receiver === 'object' && receiver !== null && receiver !== process && !isPlainObject(receiver);
  if ((isInstance && holdsUnknown(receiver)) || !canSettle(machine, args)) refuseOutsider(name);
  if (isInstance) machine.explorer.willChangeUnseen(receiver);
  const prepare = (arg: unknown): unknown => {
    willExpose(machine, arg, new Set());
    return checked(machine, arg, name);
  };
  return machine.explorer.join(() => callSettled(machine, invocation, settle, prepare));
}

/** Makes a call into a package. If the package's own code is refused, all is taken back, and that refusal returned. */
function attempt({ explorer }: Machine, code: () => unknown): { value: unknown } | TrivetError {
  const run = currentRun() as Run;
  const start = explorer.checkpoint();
  const { facts, violations, branches } = explorer;
  const [violationCount, branchCount] = [violations.length, branches.length];
  try {
    return { value: explorer.recording(start, () => explorer.join(code)) };
  } catch (error) {
    const refusal = run.refusal ?? error;
    const isInPackage = refusal instanceof TrivetError && (refusal.source?.file.includes('/node_modules/') ?? true);
    if (!isInPackage) throw error;
    run.refusal = undefined;
    explorer.rewind(start);
    explorer.facts = facts;
    violations.length = violationCount;
    branches.length = branchCount;
    return refusal;
  }
}

/**
 * A package is lifted, so it runs as the user's code does. Where it cannot, as when it walks a list by position, it is
 * tried once for each value or each shape that its arguments can have. A refusal names the line that calls it.
 */
export function callPackage(machine: Machine, invocation: Invocation): unknown {
  const { name, args, call } = invocation;
  return atThisLine((site) => {
    const first = attempt(machine, () => call(args));
    if ('value' in first) return first.value;
    const how = canSettle(machine, args) ? settle : settleShape;
    const second = holdsUnknown(args) ? attempt(machine, () => callSettled(machine, invocation, how)) : first;
    if ('value' in second) return second.value;

    const problem = `${name} does something with a value from the spec that kro cannot: ${first.problem}`;
    const refusal = new TrivetError('untraceable', problem, { fix: COMPUTE_IT, source: locate(site), cause: first });
    (currentRun() as Run).refusal = refusal;
    throw refusal;
  });
}
