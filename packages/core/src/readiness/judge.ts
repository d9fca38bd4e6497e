import { fieldOf, type JsonObject, type Path, TrivetError, within } from '@trivet/tracking';
import { announceUserCode } from '../trace/user-code.js';
import { ITEM, type Operand, READY, type Readiness, type Test, type Verdict, waiting } from './rule.js';
import { whyNotCurrent } from './stale.js';

function read(path: Path, object: unknown, item: unknown): unknown {
  let value = path[0] === ITEM ? item : object;
  for (let index = path[0] === ITEM ? 1 : 0; index < path.length; index++)
    value = fieldOf(value, path[index] as string);
  return value;
}

export function operandValue(operand: Operand, object: unknown, item?: unknown): unknown {
  if (typeof operand !== 'object') return operand;
  if ('path' in operand) return read(operand.path, object, item) ?? operand.or;
  return operand.sum.reduce<number>((sum, term) => sum + Number(operandValue(term, object, item)), 0);
}

function passes(test: Test, object: unknown, item?: unknown): boolean {
  switch (test.is) {
    case 'equal':
      return operandValue(test.left, object, item) === operandValue(test.right, object, item);
    case 'atLeast':
      return Number(operandValue(test.left, object, item)) >= Number(operandValue(test.right, object, item));
    case 'present':
      return (read(test.path, object, item) ?? undefined) !== undefined;
    case 'some': {
      const list = read(test.path, object, item);
      return Array.isArray(list) && list.some((inner) => passes(test.test, object, inner));
    }
    case 'all':
      return test.tests.every((inner) => passes(inner, object, item));
    case 'any':
      return test.tests.some((inner) => passes(inner, object, item));
    case 'not':
      return !passes(test.test, object, item);
  }
}

/** Why the user's function is not satisfied. Reading below a field that is not there yet is a plain "not yet". */
function customObjection(custom: (live: never) => unknown, object: JsonObject): string | undefined {
  announceUserCode();
  try {
    const answer = within(undefined, () => custom(structuredClone(object) as never));
    if (answer instanceof Promise) {
      throw new TrivetError('async-function', 'readyWhen returned a promise.', { fix: 'Make it synchronous.' });
    }
    return answer ? undefined : 'readyWhen is not true yet';
  } catch (error) {
    if (error instanceof TypeError) return `readyWhen is not true yet (${error.message})`;
    throw error;
  }
}

/** How a live object stands under a readiness rule. */
export function judge(readiness: Readiness, object: JsonObject | undefined): Verdict {
  if (!object) return waiting('does not exist yet');
  if (fieldOf(object.metadata, 'deletionTimestamp')) return waiting('is being deleted');
  if (readiness.current && !passes(readiness.current, object)) return waiting(whyNotCurrent(object));

  const objection = readiness.custom
    ? customObjection(readiness.custom, object)
    : readiness.requirements.find(({ test }) => !passes(test, object))?.reason(object);
  if (objection === undefined) return READY;

  const failure = readiness.failures.find(({ test, isFinal }) => passes(test, object) && (isFinal?.(object) ?? true));
  return failure ? { state: 'failed', reason: failure.reason(object) } : waiting(objection);
}
