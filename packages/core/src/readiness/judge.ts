import { fieldOf, type JsonObject, TrivetError, within } from '@trivet/tracking';
import { announceUserCode } from '../trace/user-code.js';
import { passes } from './passes.js';
import { READY, type Readiness, type Verdict, waiting } from './rule.js';
import { whyNotCurrent } from './stale.js';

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
