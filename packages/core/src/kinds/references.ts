// What an object must follow although no dependency says so: the values of the table's column `follows`.
// They cover Helm's install order and kapp's default rules, but only between objects that bear on each other.

export interface Reference {
  /** As `groupKind` gives it. */
  readonly kind: string;
  /** Finds the name, or a map with `name` and perhaps `kind`. Without it, all of the kind are meant. */
  readonly at?: string;
  /** Without it, Kubernetes refuses the object or its pods, or deletes it. */
  readonly isRequired?: true;
  /** Finds the name in this annotation instead. */
  readonly annotation?: string;
}

const every = (...kinds: string[]): Reference[] => kinds.map((kind) => ({ kind }));
const named = (kind: string, ...places: string[]): Reference[] => places.map((at) => ({ kind, at }));
const required = (kind: string, at: string): Reference => ({ kind, at, isRequired: true });

const RBAC = 'rbac.authorization.k8s.io';
const ADMISSION = 'admissionregistration.k8s.io';

const inContainers = (place: string): string[] => [`containers.*.${place}`, `initContainers.*.${place}`];

/**
 * Relative to a pod's spec. A pod reads or is given these as it starts, so one that starts first keeps the old ones.
 */
export const OF_POD: readonly Reference[] = [
  required('ServiceAccount', 'serviceAccountName'),
  required('ServiceAccount', 'serviceAccount'),
  required('PriorityClass.scheduling.k8s.io', 'priorityClassName'),
  required('RuntimeClass.node.k8s.io', 'runtimeClassName'),
  ...named(
    'ConfigMap',
    ...inContainers('env.*.valueFrom.configMapKeyRef'),
    ...inContainers('envFrom.*.configMapRef'),
    'volumes.*.configMap',
    'volumes.*.projected.sources.*.configMap',
  ),
  ...named(
    'Secret',
    ...inContainers('env.*.valueFrom.secretKeyRef'),
    ...inContainers('envFrom.*.secretRef'),
    'imagePullSecrets.*',
    'volumes.*.secret.secretName',
    'volumes.*.projected.sources.*.secret',
  ),
  ...named('PersistentVolumeClaim', 'volumes.*.persistentVolumeClaim.claimName'),
  ...named('ResourceClaim.resource.k8s.io', 'resourceClaims.*.resourceClaimName'),
  ...named('ResourceClaimTemplate.resource.k8s.io', 'resourceClaims.*.resourceClaimTemplateName'),
  // The default account, class and limits; the variables that name Services; and what a Job may do in its first second.
  ...every('ServiceAccount', 'PriorityClass.scheduling.k8s.io', 'LimitRange', 'ResourceQuota', 'Service'),
  ...every('NetworkPolicy.networking.k8s.io', `RoleBinding.${RBAC}`, `ClusterRoleBinding.${RBAC}`),
];

/** A claim gets the default class as it is created, and a new volume if the one that was meant for it is not there. */
export const OF_CLAIM = every('StorageClass.storage.k8s.io', 'PersistentVolume', 'LimitRange', 'ResourceQuota');

export const OF_SERVICE = every('ResourceQuota');

/** The token controller deletes a token whose account does not exist. */
export const OF_SECRET: readonly Reference[] = [
  { kind: 'ServiceAccount', annotation: 'kubernetes.io/service-account.name', isRequired: true },
];

/** Whoever may not bind any role must hold the rights of this one, which the server can tell only if it exists. */
export const OF_BINDING = [required(`Role.${RBAC}`, 'roleRef'), required(`ClusterRole.${RBAC}`, 'roleRef')];

/** An Ingress gets the default class as it is created. */
export const OF_INGRESS = every('IngressClass.networking.k8s.io');

export const OF_AUTOSCALER = ['Deployment.apps', 'StatefulSet.apps'].flatMap((kind) =>
  named(kind, 'spec.scaleTargetRef'),
);

/** What the API server calls comes after what answers, or it could refuse the very objects that bring it up. */
export const OF_CALLED = every('Service', 'Deployment.apps', 'StatefulSet.apps', 'DaemonSet.apps');

export const OF_VALIDATING_BINDING = named(`ValidatingAdmissionPolicy.${ADMISSION}`, 'spec.policyName');
export const OF_MUTATING_BINDING = named(`MutatingAdmissionPolicy.${ADMISSION}`, 'spec.policyName');

/** A custom resource that came before these would go without its defaults and checks. */
export const OF_CUSTOM = every(
  `MutatingWebhookConfiguration.${ADMISSION}`,
  `ValidatingWebhookConfiguration.${ADMISSION}`,
  `MutatingAdmissionPolicyBinding.${ADMISSION}`,
  `ValidatingAdmissionPolicyBinding.${ADMISSION}`,
);
