// Operators that run a service, or keep an object in step with one.
import { valueAt } from '@trivet/tracking';
import { FRESH, failsOn, lacks, NOT_STALE, needs } from '../conditions.js';
import { statusIs } from '../phases.js';
import { any, type Check, equal, field, not, present, type Rule, rule } from '../rule.js';

const current = (requirements: Check[], failures: Check[] = []): Rule => ({
  current: NOT_STALE,
  ...rule(requirements, failures),
});

/** For kinds whose conditions have names of their own. */
export const needsAll = (...types: string[]): Rule => current(types.map((type) => needs(type, FRESH)));

/** CloudNativePG leaves `Ready` true while it switches over or upgrades. */
export const POSTGRES_CLUSTER = rule(
  [statusIs('phase', 'Cluster in healthy state'), needs('Ready')],
  [statusIs('phase', 'Cluster is unrecoverable and needs manual intervention')],
);

export const ELASTICSEARCH = current(
  [statusIs('phase', 'Ready'), statusIs('health', 'green')],
  [statusIs('phase', 'Invalid')],
);

/** KEDA stays `Ready` while it falls back to a fixed number of replicas. */
export const SCALED_OBJECT = rule([needs('Ready'), lacks('Fallback')]);

/** The controller tries again, as the key or the namespace may be on its way. */
export const SEALED_SECRET = needsAll('Synced');

export const GRAFANA = rule([statusIs('stage', 'complete'), statusIs('stageStatus', 'success')]);

export const HTTP_PROXY = rule([needs('Valid', FRESH)]);

export const PIPELINE_RUN = rule([needs('Succeeded')], [failsOn('Succeeded', 'False')]);

const wanted = field('status.scale.replicas', 0);

/** It counts its pods as text, such as `2/3`. A sidecar has none. */
export const COLLECTOR = current([
  { test: present('status.version'), reason: () => 'waiting for its controller to write a status' },
  {
    test: any(
      not(present('status.scale.statusReplicas')),
      equal(field('status.scale.statusReplicas', ''), { text: [wanted, '/', wanted] }),
    ),
    reason: (object) => `${valueAt(object, ['status', 'scale', 'statusReplicas'])} pods are ready`,
  },
]);
