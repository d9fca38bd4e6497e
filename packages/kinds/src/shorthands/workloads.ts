import { edit, type Handle, type Input, orElse, type ResourceOptions } from '@trivet/core';
import { cronJob, deployment, job, persistentVolumeClaim } from '../generated/kinds.js';
import type {
  CronJob,
  CronJobSpec,
  Deployment,
  DeploymentSpec,
  Job,
  JobSpec,
  PersistentVolumeClaim,
  PersistentVolumeClaimSpec,
} from '../generated/types.js';
import { mentions } from './lists.js';
import {
  type Fields,
  type Labels,
  type PodFields,
  podMetadata,
  podSpec,
  selectedMetadata,
  warnOfUnknownFields,
} from './pod.js';
import { PORTS } from './ports-of.js';

const NAME_LABEL = 'app.kubernetes.io/name';

/**
 * A Deployment of one container. Its pods have the labels of `selector`: by default `app.kubernetes.io/name`, set to its
 * own name. Leave `replicas` out if an autoscaler is to decide.
 *
 * @example
 * const web = simpleDeployment('web', { image: spec.image, ports: { http: 8080 }, env: { LOG_LEVEL: 'info' } });
 */
export function simpleDeployment(
  id: string,
  fields: PodFields & Fields<Pick<DeploymentSpec, 'replicas' | 'strategy'> & { selector?: Labels }>,
  options?: ResourceOptions<Deployment>,
): Handle<Deployment> {
  warnOfUnknownFields(id, fields, ['replicas', 'strategy', 'selector']);
  const ports = mentions(fields, 'ports') ? fields.ports : {};
  const handle = deployment(id, { metadata: fields.metadata }, options);
  const byName = { [NAME_LABEL]: handle.metadata.name };
  const selector = mentions(fields, 'selector') ? orElse(fields.selector as Labels | undefined, byName) : byName;
  PORTS.set(handle, { ports, selector });
  const spec: Input<DeploymentSpec> = {
    replicas: fields.replicas,
    selector: { matchLabels: selector },
    strategy: fields.strategy,
    template: { metadata: selectedMetadata(fields, selector), spec: podSpec(fields) },
  };
  edit(handle, (draft) => {
    Object.assign(draft, { spec });
  });
  return handle;
}

const OF_JOB = ['activeDeadlineSeconds', 'backoffLimit', 'ttlSecondsAfterFinished'] as const;
const OF_CRON_JOB = ['concurrencyPolicy', 'schedule', 'suspend', 'timeZone'] as const;

type JobFields = PodFields &
  Fields<Pick<JobSpec, 'activeDeadlineSeconds' | 'backoffLimit' | 'ttlSecondsAfterFinished'>>;

const jobSpec = (fields: JobFields): Input<JobSpec> => ({
  activeDeadlineSeconds: fields.activeDeadlineSeconds,
  backoffLimit: fields.backoffLimit,
  ttlSecondsAfterFinished: fields.ttlSecondsAfterFinished,
  template: { metadata: podMetadata(fields), spec: podSpec(fields, 'Never') },
});

/**
 * A Job of one container. A Job cannot change, so name it with `uniqueName` to run it again for each new image.
 *
 * @example
 * ```ts
 * import { simpleJob } from '@trivet/kinds';
 *
 * export const migrate = (image: string) => simpleJob('migrate', { image, command: ['migrate'], backoffLimit: 2 });
 * ```
 */
export function simpleJob(id: string, fields: JobFields, options?: ResourceOptions<Job>): Handle<Job> {
  warnOfUnknownFields(id, fields, OF_JOB);
  return job(id, { metadata: fields.metadata, spec: jobSpec(fields) }, options);
}

/**
 * A CronJob of one container.
 *
 * @example
 * ```ts
 * import { simpleCronJob } from '@trivet/kinds';
 *
 * export const backup = (image: string) => simpleCronJob('backup', { image, schedule: '0 3 * * *' });
 * ```
 */
export function simpleCronJob(
  id: string,
  fields: JobFields & Fields<Pick<CronJobSpec, 'concurrencyPolicy' | 'schedule' | 'suspend' | 'timeZone'>>,
  options?: ResourceOptions<CronJob>,
): Handle<CronJob> {
  warnOfUnknownFields(id, fields, [...OF_JOB, ...OF_CRON_JOB]);
  const { metadata, concurrencyPolicy, schedule, suspend, timeZone } = fields;
  const spec = { concurrencyPolicy, schedule, suspend, timeZone, jobTemplate: { spec: jobSpec(fields) } };
  return cronJob(id, { metadata, spec }, options);
}

/**
 * A claim of `size`, such as `10Gi`, for the `mounts` of a workload. It is `ReadWriteOnce` unless you say otherwise.
 *
 * @example
 * ```ts
 * import { simpleDeployment, volumeClaim } from '@trivet/kinds';
 *
 * export const wiki = (image: string) =>
 *   simpleDeployment('wiki', { image, mounts: { '/data': volumeClaim('data', { size: '10Gi' }) } });
 * ```
 */
export function volumeClaim(
  id: string,
  fields: Fields<{ size: string } & Pick<PersistentVolumeClaimSpec, 'accessModes' | 'storageClassName'>>,
  options?: ResourceOptions<PersistentVolumeClaim>,
): Handle<PersistentVolumeClaim> {
  const { metadata, size, accessModes, storageClassName } = fields;
  const spec = {
    accessModes: orElse(accessModes as PersistentVolumeClaimSpec['accessModes'], ['ReadWriteOnce' as const]),
    resources: { requests: { storage: size } },
    storageClassName,
  };
  return persistentVolumeClaim(id, { metadata, spec }, options);
}
