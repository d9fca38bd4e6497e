import { derive, type Input, orElse, TrivetError } from '@trivet/core';
import { didYouMean } from '@trivet/core/data';
import { warn } from '@trivet/core/tracing';
import { isPending } from '@trivet/tracking';
import type { Container, ContainerPort, EnvVar, ObjectMeta, PodSecurityContext, PodSpec } from '../generated/types.js';
import { containerPorts, type Env, envList, mentions, type Ports } from './lists.js';
import { type EnvFrom, envSources, type Mounts, mountsOf } from './sources.js';

/** The fields of a shorthand, each of which may be Pending. Every shorthand takes `metadata`. */
export type Fields<Own> = { readonly [Key in keyof Own]: Input<Own[Key]> } & { readonly metadata?: Input<ObjectMeta> };

export type Labels = Record<string, string>;

/** These go to the container as they are. */
const OF_CONTAINER = [
  'imagePullPolicy',
  'resources',
  'startupProbe',
  'readinessProbe',
  'livenessProbe',
  'lifecycle',
  'securityContext',
] as const;

/** These go to the pod as they are. */
const OF_POD = [
  'serviceAccountName',
  'automountServiceAccountToken',
  'imagePullSecrets',
  'initContainers',
  'nodeSelector',
  'affinity',
  'tolerations',
  'topologySpreadConstraints',
  'priorityClassName',
  'terminationGracePeriodSeconds',
] as const;

interface OwnFields {
  image: string;
  /** `main` by default. */
  containerName?: string;
  /** A map is sorted by name. Numbers and booleans become text, and a variable without a value is left out. */
  env?: Env | EnvVar[];
  /** By name, such as `{ http: 8080 }`, or as a list. */
  ports?: Ports | ContainerPort[];
  podLabels?: Labels;
  podAnnotations?: Record<string, string>;
  /** `securityContext` is the container's. */
  podSecurityContext?: PodSecurityContext;
}

/** A pod with one container. */
export type PodFields = Fields<
  OwnFields &
    Pick<Container, 'command' | 'args' | (typeof OF_CONTAINER)[number]> &
    Pick<PodSpec, (typeof OF_POD)[number]>
> & {
  /** By the path where each is mounted: a claim, a ConfigMap, a Secret, or a volume such as `{ emptyDir: {} }`. */
  readonly mounts?: Mounts;
  /** ConfigMaps and Secrets, of which each key becomes a variable. */
  readonly envFrom?: EnvFrom;
};

const POD_FIELDS: readonly (keyof PodFields)[] = [
  ...(['metadata', 'image', 'containerName', 'command', 'args', 'env', 'envFrom', 'ports', 'mounts'] as const),
  ...(['podLabels', 'podAnnotations', 'podSecurityContext'] as const),
  ...OF_CONTAINER,
  ...OF_POD,
];

/** No refusal, as a caller may spread a whole spec into the fields. `own` are those that the workload adds. */
export function warnOfUnknownFields(id: string, fields: PodFields, own: readonly string[]): void {
  if (isPending(fields)) return;
  const known = [...POD_FIELDS, ...own];
  for (const key of Object.keys(fields).filter((each) => !known.includes(each))) {
    const fix = didYouMean(key, known) || 'Leave it out, or set it with edit.';
    warn(new TrivetError('unknown-option', `This shorthand has no field "${key}", so it is ignored.`, { fix, id }));
  }
}

function picked<Key extends keyof PodFields>(fields: PodFields, keys: readonly Key[]): Pick<PodFields, Key> {
  return Object.fromEntries(keys.map((key) => [key, fields[key]])) as Pick<PodFields, Key>;
}

/** For pods that a selector must find. Its labels win, or the workload would lose them. */
export function selectedMetadata(fields: PodFields, selector: Input<Labels>): Input<ObjectMeta> {
  const parts = { own: fields.podLabels as Labels | undefined, selector: selector as Labels };
  const labels = mentions(fields, 'podLabels')
    ? derive(parts, (given) => ({ ...given.own, ...given.selector }))
    : selector;
  return { labels, annotations: fields.podAnnotations };
}

export function podMetadata(fields: PodFields): Input<ObjectMeta> | undefined {
  const hasAny = mentions(fields, 'podLabels') || mentions(fields, 'podAnnotations');
  return hasAny ? { labels: fields.podLabels, annotations: fields.podAnnotations } : undefined;
}

export function podSpec(fields: PodFields, restartPolicy?: 'Never'): Input<PodSpec> {
  const { volumeMounts, volumes } = mountsOf(fields.mounts);
  const container = {
    name: mentions(fields, 'containerName') ? orElse(fields.containerName, 'main') : 'main',
    image: fields.image,
    command: fields.command,
    args: fields.args,
    env: mentions(fields, 'env') ? envList(fields.env) : undefined,
    envFrom: envSources(fields.envFrom),
    ports: mentions(fields, 'ports') ? containerPorts(fields.ports) : undefined,
    ...picked(fields, OF_CONTAINER),
    volumeMounts,
  };
  return {
    containers: [container],
    restartPolicy,
    securityContext: fields.podSecurityContext,
    ...picked(fields, OF_POD),
    volumes,
  };
}
