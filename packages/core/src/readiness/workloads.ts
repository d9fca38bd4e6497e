import { type JsonObject, valueAt } from '@trivet/tracking';
import { explain, failsOn, hasCondition, SEEN } from './conditions.js';
import { operandValue } from './passes.js';
import { any, atLeast, type Check, equal, field, type Operand, type Rule, some } from './rule.js';

const count = (name: string): Operand => field(`status.${name}`, 0);
const wanted = field('spec.replicas', 1);
const phase = field('status.phase', '');

const reaches = (name: string, target: Operand, state: string): Check => ({
  test: atLeast(count(name), target),
  reason: (object) => `${operandValue(count(name), object)} of ${operandValue(target, object)} pods ${state}`,
});

const noOldPods: Check = { test: atLeast(wanted, count('replicas')), reason: () => 'old pods are not replaced yet' };

/** Under OnDelete nothing is updated until a person deletes a pod, so only the running pods count. */
const unlessOnDelete = ({ test, reason }: Check): Check => ({
  test: any(equal(field('spec.updateStrategy.type', ''), 'OnDelete'), test),
  reason,
});

/** The controller of a paused Deployment still scales, but starts no new template. */
const mentioningPause = ({ test, reason }: Check): Check => ({
  test,
  reason: (object) =>
    valueAt(object, ['spec', 'paused'])
      ? `${reason(object)}, and it is paused (run kubectl rollout resume, or if that is meant, set readyWhen: 'exists')`
      : reason(object),
});

export const DEPLOYMENT: Rule = {
  current: SEEN,
  requirements: [
    reaches('updatedReplicas', wanted, 'updated'),
    reaches('availableReplicas', wanted, 'available'),
    noOldPods,
  ].map(mentioningPause),
  failures: [failsOn('Progressing', 'False')],
};

export const REPLICA_SET: Rule = {
  current: SEEN,
  requirements: [reaches('availableReplicas', wanted, 'available'), noOldPods],
  failures: [],
};

const partition = field('spec.updateStrategy.rollingUpdate.partition', 0);

export const STATEFUL_SET: Rule = {
  current: SEEN,
  requirements: [
    unlessOnDelete({
      ...reaches('updatedReplicas', wanted, 'updated'),
      test: atLeast({ sum: [count('updatedReplicas'), partition] }, wanted),
    }),
    reaches('readyReplicas', wanted, 'ready'),
    noOldPods,
  ],
  failures: [],
};

const nodes = count('desiredNumberScheduled');

export const DAEMON_SET: Rule = {
  current: SEEN,
  requirements: [
    { test: atLeast(nodes, 1), reason: () => "no node can run it (if that is expected, set readyWhen: 'exists')" },
    unlessOnDelete(reaches('updatedNumberScheduled', nodes, 'updated')),
    reaches('numberAvailable', nodes, 'available'),
  ],
  failures: [],
};

export const JOB: Rule = {
  requirements: [
    {
      test: hasCondition('Complete'),
      reason: (object) =>
        valueAt(object, ['spec', 'suspend'])
          ? "is suspended (resume it, or if that is meant, set readyWhen: 'exists')"
          : 'has not completed yet',
    },
  ],
  failures: [failsOn('Failed'), failsOn('FailureTarget')],
};

const STUCK = ['CrashLoopBackOff', 'ImagePullBackOff', 'ErrImageNeverPull', 'InvalidImageName'];

const stuckContainer = (list: string): Check => ({
  test: some(`status.${list}`, any(...STUCK.map((reason) => equal(field('@.state.waiting.reason', ''), reason)))),
  reason(object) {
    const statuses = valueAt(object, ['status', list]) as JsonObject[];
    const waitingOf = (status: unknown, key: string): string =>
      String(valueAt(status, ['state', 'waiting', key]) ?? '');
    const stuck = statuses.find((status) => STUCK.includes(waitingOf(status, 'reason')));
    return [`container ${stuck?.name}`, waitingOf(stuck, 'reason'), waitingOf(stuck, 'message')]
      .filter(Boolean)
      .join(': ');
  },
});

export const POD: Rule = {
  requirements: [
    {
      test: any(hasCondition('Ready'), equal(phase, 'Succeeded')),
      reason: (object) => `is ${operandValue(phase, object) || 'Pending'}, not ready${explain(object, 'PodScheduled')}`,
    },
  ],
  failures: [
    { test: equal(phase, 'Failed'), reason: (object) => `failed: ${valueAt(object, ['status', 'reason']) ?? 'Error'}` },
    stuckContainer('initContainerStatuses'),
    stuckContainer('containerStatuses'),
  ],
};
