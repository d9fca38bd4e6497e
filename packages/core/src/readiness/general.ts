// The rules for kinds that have none of their own.
import { explain, FRESH, failsOn, hasCondition, isNotStale, NOT_STALE, needs, otherObjections } from './conditions.js';
import { SYNCED } from './providers.js';
import { all, type Check, not, present, type Rule, rule } from './rule.js';
import { whyStale } from './stale.js';

export const EXISTS = rule([]);

export const notReconciling: Check = {
  test: not(hasCondition('Reconciling')),
  reason: (object) => `is reconciling${explain(object, 'Reconciling')}`,
};

export const ready = needs('Ready', FRESH);
export const stalled = failsOn('Stalled', 'True', FRESH);

/** For a kind that the table does not list. Its reason says that this is an assumption. */
export const ASSUMED: Rule = {
  current: all(NOT_STALE, isNotStale('Synced')),
  requirements: [
    {
      test: ready.test,
      reason: (object) =>
        whyStale(object, 'Ready') || explain(object, 'Ready') || otherObjections(object)
          ? ready.reason(object) + otherObjections(object)
          : "waiting for Ready=True, as assumed for this kind (if it never has one, set readyWhen: 'exists' or a function)",
    },
    SYNCED,
    notReconciling,
  ],
  failures: [stalled],
};

/** For a kind whose status has no conditions. */
export const HAS_STATUS: Rule = {
  current: NOT_STALE,
  ...rule([{ test: present('status'), reason: () => 'waiting for its controller to write a status' }]),
};
