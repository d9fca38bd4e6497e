// Argo CD, Rollouts, Workflows and the GitOps Promoter.
import { FRESH, failsOn, GENERATION, IS_TRUE, lacks, needs, TYPE } from '../conditions.js';
import { statusIs } from '../phases.js';
import { all, any, equal, field, not, type Rule, rule, some, type Test } from '../rule.js';

export const APPLICATION = rule([statusIs('sync.status', 'Synced'), statusIs('health.status', 'Healthy')]);

export const APPLICATION_SET = rule([lacks('ErrorOccurred'), needs('ResourcesUpToDate'), lacks('RolloutProgressing')]);

const WORKLOAD_GENERATION = { path: ['metadata', 'annotations', 'rollout.argoproj.io/workload-generation'], or: '' };

/** Its generations are text. The second is that of the Deployment that `workloadRef` names. */
export const ROLLOUT: Rule = {
  current: all(
    equal(field('status.observedGeneration', ''), { text: [GENERATION] }),
    any(equal(WORKLOAD_GENERATION, ''), equal(field('status.workloadObservedGeneration', ''), WORKLOAD_GENERATION)),
  ),
  ...rule([statusIs('phase', 'Healthy')], [statusIs('phase', 'Degraded')]),
};

/** For what runs to its end, so that `Running` is not ready. */
export const RUN = rule([statusIs('phase', 'Successful', 'Succeeded')], [statusIs('phase', 'Failed', 'Error')]);

/** It has no status until its first run. */
export const CRON_WORKFLOW = rule([lacks('SpecError'), lacks('SubmissionError')], [failsOn('SpecError')]);

const ready = { ...needs('Ready'), test: some('status.conditions', all(equal(TYPE, 'Ready'), IS_TRUE, FRESH)) };

export const COMMIT_GATE = rule([
  ready,
  {
    test: not(some('status.environments', not(equal(field('@.phase', ''), 'success')))),
    reason: () => 'an environment has not passed it yet',
  },
]);

const isPromoted = (place: string): Test =>
  equal(field(`${place}.active.dry.sha`, ''), field(`${place}.proposed.dry.sha`, ''));
const promoting = (): string => 'a promotion is under way';

export const CHANGE_TRANSFER = rule([ready, { test: isPromoted('status'), reason: promoting }]);

export const PROMOTION_STRATEGY = rule([
  ready,
  { test: not(some('status.environments', not(isPromoted('@')))), reason: promoting },
]);
