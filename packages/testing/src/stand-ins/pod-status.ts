import type { Container, Pod, PodBehaviour } from './behaviour.js';

/** What a kubelet reports for a pod in one state. */
export interface Report {
  readonly phase: 'Pending' | 'Running' | 'Succeeded' | 'Failed';
  readonly ready?: boolean;
  readonly restarts?: number;
  readonly state: (container: Container) => object;
  readonly lastState?: object;
  readonly warning?: (container: Container) => { reason: string; message: string };
}

const now = (): string => new Date().toISOString();
const running = (): object => ({ running: { startedAt: now() } });
const exited = (exitCode: number, reason: string): object => ({
  terminated: { exitCode, reason, startedAt: now(), finishedAt: now() },
});

export const killed: Report = { phase: 'Failed', state: () => exited(143, 'Error') };

export function reportFor(pod: Pod, behaviour: Extract<PodBehaviour, string>): Report {
  const policy = pod.spec.restartPolicy;
  switch (behaviour) {
    case 'ready':
      return policy === 'Always'
        ? { phase: 'Running', ready: true, state: running }
        : { phase: 'Succeeded', state: () => exited(0, 'Completed') };
    case 'unready':
      return { phase: 'Running', state: running };
    case 'crashing':
      if (policy === 'Never') return { phase: 'Failed', state: () => exited(1, 'Error') };
      return {
        phase: 'Running',
        // Past a Job's default back-off limit of six.
        restarts: 7,
        state: ({ name }) => ({
          waiting: { reason: 'CrashLoopBackOff', message: `back-off 10s restarting failed container=${name}` },
        }),
        lastState: exited(1, 'Error'),
        warning: ({ name }) => ({ reason: 'BackOff', message: `Back-off restarting failed container ${name}` }),
      };
    case 'unpullable':
      return {
        phase: 'Pending',
        state: ({ image }) => ({
          waiting: { reason: 'ImagePullBackOff', message: `Back-off pulling image "${image}"` },
        }),
        warning: ({ image }) => ({ reason: 'Failed', message: `Failed to pull image "${image}": not found` }),
      };
  }
}

export function podStatus(pod: Pod, report: Report, podIP: string): object {
  const { phase, ready = false, restarts = 0, lastState = {} } = report;
  const condition = (type: string, holds: boolean): object => ({
    type,
    status: holds ? 'True' : 'False',
    lastTransitionTime: now(),
    ...(holds ? {} : { reason: phase === 'Succeeded' ? 'PodCompleted' : 'ContainersNotReady' }),
  });
  const about = ({ name, image }: Container) => ({ name, image, imageID: image });
  return {
    phase,
    podIP,
    podIPs: [{ ip: podIP }],
    startTime: now(),
    conditions: [
      condition('PodScheduled', true),
      condition('Initialized', true),
      condition('ContainersReady', ready),
      condition('Ready', ready),
    ],
    initContainerStatuses: pod.spec.initContainers?.map((container) => ({
      ...about(container),
      ready: true,
      restartCount: 0,
      state: container.restartPolicy === 'Always' && phase === 'Running' ? running() : exited(0, 'Completed'),
    })),
    containerStatuses: pod.spec.containers.map((container) => ({
      ...about(container),
      ready,
      restartCount: restarts,
      state: report.state(container),
      lastState,
    })),
  };
}
