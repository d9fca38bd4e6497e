import type { KubeObject } from '@trivet/client';

/** What a simulated pod does. No container ever runs. */
export type PodBehaviour =
  /** Becomes ready; a pod that is meant to finish, as a Job's is, succeeds. */
  | 'ready'
  /** The same after a delay. */
  | { readonly readyAfterMs: number }
  /** Runs, but never becomes ready and never finishes. */
  | 'unready'
  /** Exits with code 1: `CrashLoopBackOff`, or the phase `Failed` under `restartPolicy: Never`. */
  | 'crashing'
  /** Stays in `ImagePullBackOff`. */
  | 'unpullable';

export interface Container {
  readonly name: string;
  readonly image: string;
  readonly restartPolicy?: string;
}

/** The parts of a Pod that its behaviour may depend on. */
export interface Pod extends KubeObject {
  readonly metadata: KubeObject['metadata'] & { readonly deletionGracePeriodSeconds?: number };
  readonly spec: {
    readonly containers: readonly Container[];
    readonly initContainers?: readonly Container[];
    readonly restartPolicy?: string;
    readonly nodeName?: string;
    readonly volumes?: readonly { readonly persistentVolumeClaim?: { readonly claimName: string } }[];
  };
  readonly status?: {
    readonly phase?: string;
    readonly podIP?: string;
  };
}

/**
 * What a pod asks for itself, by the annotation `testing.trivet.dev/pod` or by an image from the registry
 * `simulated.invalid`: `crashing`, `unpullable`, `unready`, `ready`, or `slow:500` for a delay in milliseconds.
 */
export function requestedBehaviour(pod: Pod): PodBehaviour | undefined {
  const word =
    pod.metadata.annotations?.['testing.trivet.dev/pod'] ??
    pod.spec.containers.map(({ image }) => /^simulated\.invalid\/(.*)/.exec(image)?.[1]).find(Boolean);
  if (word === undefined) return undefined;
  const [name, delay] = word.split(':');
  if (name === 'slow' && /^\d+$/.test(delay ?? '')) return { readyAfterMs: Number(delay) };
  // A misspelt word must not pass for a healthy pod.
  return name === 'ready' || name === 'unready' || name === 'crashing' ? name : 'unpullable';
}
