// The columns `immutable` and `mutable` of the table of kinds, where they are too long for a row.

const inSpec = (...fields: string[]): string[] => fields.map((field) => `spec.${field}`);

export const FIXED_SELECTOR = { immutable: inSpec('selector') };

export const FIXED_ROLE = { immutable: ['roleRef'] };

export const FIXED_IN_STATEFUL_SET = {
  immutable: inSpec('selector', 'serviceName', 'volumeClaimTemplates', 'podManagementPolicy'),
};

export const FIXED_IN_JOB = {
  immutable: inSpec(
    'template',
    'selector',
    'completionMode',
    'podFailurePolicy',
    'successPolicy',
    'backoffLimitPerIndex',
    'managedBy',
  ),
};

export const FIXED_IN_POD = {
  immutable: ['spec'],
  mutable: inSpec(
    'containers.*.image',
    'initContainers.*.image',
    'activeDeadlineSeconds',
    'tolerations',
    'schedulingGates',
  ),
};

export const FIXED_IN_CLAIM = {
  immutable: ['spec'],
  mutable: inSpec('resources.requests', 'volumeAttributesClassName'),
};

export const FIXED_IN_STORAGE_CLASS = {
  immutable: ['provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode'],
};
