import type { Handle, Input } from '@trivet/core';
import type { ObjectMeta, PersistentVolumeClaim, PodSpec, Probe, ResourceRequirements } from '../generated/types.js';
import { containerPorts, type Env, envList, mentions, type Ports } from './lists.js';

/** The fields of a shorthand, each of which may be Pending. Every shorthand takes `metadata`. */
export type Fields<Own> = { readonly [Key in keyof Own]: Input<Own[Key]> } & { readonly metadata?: Input<ObjectMeta> };

/** A pod with one container, which is named `main`. */
export type PodFields = Fields<{
  image: string;
  command?: string[];
  args?: string[];
  /** Sorted by name. Numbers and booleans become text, and a variable without a value is left out. */
  env?: Env;
  /** By name, such as `{ http: 8080 }`. */
  ports?: Ports;
  resources?: ResourceRequirements;
  readinessProbe?: Probe;
  serviceAccountName?: string;
}> & {
  /** Claims by the path where each is mounted. */
  readonly mounts?: Readonly<Record<string, Handle<PersistentVolumeClaim>>>;
};

export function podSpec(fields: PodFields, restartPolicy?: 'Never'): Input<PodSpec> {
  const mounts = fields.mounts && Object.entries(fields.mounts);
  return {
    containers: [
      {
        name: 'main',
        image: fields.image,
        command: fields.command,
        args: fields.args,
        env: mentions(fields, 'env') ? envList(fields.env) : undefined,
        ports: mentions(fields, 'ports') ? containerPorts(fields.ports) : undefined,
        resources: fields.resources,
        readinessProbe: fields.readinessProbe,
        volumeMounts: mounts?.map(([mountPath], index) => ({ name: `volume-${index}`, mountPath })),
      },
    ],
    restartPolicy,
    serviceAccountName: fields.serviceAccountName,
    volumes: mounts?.map(([, claim], index) => ({
      name: `volume-${index}`,
      persistentVolumeClaim: { claimName: claim.metadata.name },
    })),
  };
}
