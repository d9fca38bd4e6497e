// Where the built-in kinds have quantities: the values of the table's column `quantities`.

export const resourcesAt = (place: string): string[] => [`${place}.limits.*`, `${place}.requests.*`];

const IN_CONTAINER = [...resourcesAt('resources'), 'env.*.valueFrom.resourceFieldRef.divisor'];

/** Relative to a pod's spec. */
export const IN_POD = [
  ...['containers', 'initContainers'].flatMap((list) => IN_CONTAINER.map((place) => `${list}.*.${place}`)),
  ...resourcesAt('resources'),
  'overhead.*',
  'volumes.*.emptyDir.sizeLimit',
  ...resourcesAt('volumes.*.ephemeral.volumeClaimTemplate.spec.resources'),
  'volumes.*.downwardAPI.items.*.resourceFieldRef.divisor',
  'volumes.*.projected.sources.*.downwardAPI.items.*.resourceFieldRef.divisor',
];

export const IN_LIMIT_RANGE = ['default', 'defaultRequest', 'max', 'min', 'maxLimitRequestRatio'].map(
  (map) => `spec.limits.*.${map}.*`,
);

export const IN_AUTOSCALER = [
  'spec.metrics.*.*.target.value',
  'spec.metrics.*.*.target.averageValue',
  'spec.behavior.*.tolerance',
];

export const deviceRequestsAt = (place: string): string[] => [
  `${place}.devices.requests.*.exactly.capacity.requests.*`,
  `${place}.devices.requests.*.firstAvailable.*.capacity.requests.*`,
];
