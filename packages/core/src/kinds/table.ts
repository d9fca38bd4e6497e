// The one table of kinds. A row lists only where its kind differs from the usual: namespaced, with a regular plural,
// and named as a DNS subdomain.
import { byKind, type Typed } from '../identity.js';
import { API_SERVICE, CLAIM, DEFINITION, SERVICE } from '../readiness/built-in.js';
import { FLUX, GRAPH_DEFINITION, HELM_REPOSITORY } from '../readiness/controllers.js';
import { EXISTS } from '../readiness/general.js';
import { freshConditions, PACKAGE } from '../readiness/providers.js';
import { DAEMON_SET, DEPLOYMENT, JOB, POD, REPLICA_SET, STATEFUL_SET } from '../readiness/workloads.js';
import {
  FIXED_IN_CLAIM,
  FIXED_IN_JOB,
  FIXED_IN_POD,
  FIXED_IN_STATEFUL_SET,
  FIXED_IN_STORAGE_CLASS,
  FIXED_ROLE,
  FIXED_SELECTOR,
} from './immutable-fields.js';
import { LABEL, SEGMENT, SERVICE_NAME, SUBDOMAIN } from './names.js';
import { OPERATOR_ROWS } from './operator-rows.js';
import { deviceRequestsAt, IN_AUTOSCALER, IN_LIMIT_RANGE, resourcesAt } from './quantity-fields.js';
import {
  OF_AUTOSCALER,
  OF_BINDING,
  OF_CALLED,
  OF_CLAIM,
  OF_INGRESS,
  OF_MUTATING_BINDING,
  OF_SECRET,
  OF_SERVICE,
  OF_VALIDATING_BINDING,
} from './references.js';
import { CLUSTER, type Row } from './row.js';

const TEMPLATE = ['spec', 'template', 'spec'];

const ROWS: Readonly<Record<string, Row>> = {
  // The core group
  ComponentStatus: CLUSTER,
  Endpoints: { plural: 'endpoints' },
  LimitRange: { quantities: IN_LIMIT_RANGE },
  Namespace: { ...CLUSTER, name: LABEL, holds: 'objects' },
  Node: CLUSTER,
  PersistentVolume: { ...CLUSTER, holds: 'data', quantities: ['spec.capacity.*'] },
  PersistentVolumeClaim: {
    ready: CLAIM,
    holds: 'data',
    follows: OF_CLAIM,
    quantities: resourcesAt('spec.resources'),
    ...FIXED_IN_CLAIM,
  },
  Pod: { ready: POD, pod: ['spec'], ...FIXED_IN_POD },
  PodTemplate: { pod: ['template', 'spec'] },
  ReplicationController: { ready: REPLICA_SET, pod: TEMPLATE },
  ResourceQuota: { quantities: ['spec.hard.*'], immutable: ['spec.scopes'] },
  Secret: { follows: OF_SECRET, immutable: ['type'] },
  Service: { name: SERVICE_NAME, ready: SERVICE, follows: OF_SERVICE, immutable: ['spec.clusterIP'] },

  // Workloads. A Job's controller puts its name in a label, and a CronJob adds 11 characters first.
  'DaemonSet.apps': { ready: DAEMON_SET, pod: TEMPLATE, ...FIXED_SELECTOR },
  'Deployment.apps': { ready: DEPLOYMENT, pod: TEMPLATE, ...FIXED_SELECTOR },
  'ReplicaSet.apps': { ready: REPLICA_SET, pod: TEMPLATE, ...FIXED_SELECTOR },
  'StatefulSet.apps': {
    name: LABEL,
    ready: STATEFUL_SET,
    pod: TEMPLATE,
    follows: OF_CLAIM,
    quantities: resourcesAt('spec.volumeClaimTemplates.*.spec.resources'),
    ...FIXED_IN_STATEFUL_SET,
  },
  'CronJob.batch': { name: { ...SUBDOMAIN, limit: 52 }, pod: ['spec', 'jobTemplate', ...TEMPLATE] },
  'Job.batch': { name: { ...SUBDOMAIN, limit: 63 }, ready: JOB, pod: TEMPLATE, ...FIXED_IN_JOB },
  'HorizontalPodAutoscaler.autoscaling': { follows: OF_AUTOSCALER, quantities: IN_AUTOSCALER },
  'PodDisruptionBudget.policy': { name: SEGMENT },

  // Extending the API server
  'CustomResourceDefinition.apiextensions.k8s.io': { ...CLUSTER, ready: DEFINITION, holds: 'instances' },
  'APIService.apiregistration.k8s.io': { ...CLUSTER, name: SEGMENT, ready: API_SERVICE, follows: OF_CALLED },
  'MutatingAdmissionPolicy.admissionregistration.k8s.io': CLUSTER,
  'MutatingAdmissionPolicyBinding.admissionregistration.k8s.io': { ...CLUSTER, follows: OF_MUTATING_BINDING },
  'MutatingWebhookConfiguration.admissionregistration.k8s.io': { ...CLUSTER, follows: OF_CALLED },
  'ValidatingAdmissionPolicy.admissionregistration.k8s.io': CLUSTER,
  'ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io': { ...CLUSTER, follows: OF_VALIDATING_BINDING },
  'ValidatingWebhookConfiguration.admissionregistration.k8s.io': { ...CLUSTER, follows: OF_CALLED },
  'FlowSchema.flowcontrol.apiserver.k8s.io': CLUSTER,
  'PriorityLevelConfiguration.flowcontrol.apiserver.k8s.io': CLUSTER,
  'StorageVersion.internal.apiserver.k8s.io': CLUSTER,
  'StorageVersionMigration.storagemigration.k8s.io': CLUSTER,

  // Access
  'ClusterRole.rbac.authorization.k8s.io': { ...CLUSTER, name: SEGMENT },
  'ClusterRoleBinding.rbac.authorization.k8s.io': { ...CLUSTER, name: SEGMENT, follows: OF_BINDING, ...FIXED_ROLE },
  'Role.rbac.authorization.k8s.io': { name: SEGMENT },
  'RoleBinding.rbac.authorization.k8s.io': { name: SEGMENT, follows: OF_BINDING, ...FIXED_ROLE },
  'CertificateSigningRequest.certificates.k8s.io': { ...CLUSTER, name: SEGMENT },
  'ClusterTrustBundle.certificates.k8s.io': CLUSTER,

  // Networks, nodes and storage
  'Ingress.networking.k8s.io': { follows: OF_INGRESS },
  'IngressClass.networking.k8s.io': { ...CLUSTER, immutable: ['spec.controller'] },
  'IPAddress.networking.k8s.io': { ...CLUSTER, name: SEGMENT },
  'ServiceCIDR.networking.k8s.io': CLUSTER,
  'RuntimeClass.node.k8s.io': { ...CLUSTER, quantities: ['overhead.podFixed.*'], immutable: ['handler'] },
  'PriorityClass.scheduling.k8s.io': { ...CLUSTER, immutable: ['value', 'preemptionPolicy'] },
  'DeviceClass.resource.k8s.io': CLUSTER,
  'DeviceTaintRule.resource.k8s.io': CLUSTER,
  'ResourceClaim.resource.k8s.io': { quantities: deviceRequestsAt('spec') },
  'ResourceClaimTemplate.resource.k8s.io': { quantities: deviceRequestsAt('spec.spec') },
  'ResourceSlice.resource.k8s.io': CLUSTER,
  'CSIDriver.storage.k8s.io': { ...CLUSTER, name: SEGMENT },
  'CSINode.storage.k8s.io': CLUSTER,
  'StorageClass.storage.k8s.io': { ...CLUSTER, ...FIXED_IN_STORAGE_CLASS },
  'VolumeAttachment.storage.k8s.io': CLUSTER,
  'VolumeAttributesClass.storage.k8s.io': CLUSTER,

  // Flux
  'GitRepository.source.toolkit.fluxcd.io': { ready: FLUX },
  'HelmRepository.source.toolkit.fluxcd.io': { ready: HELM_REPOSITORY },
  'OCIRepository.source.toolkit.fluxcd.io': { ready: FLUX },
  'HelmRelease.helm.toolkit.fluxcd.io': { ready: FLUX },
  'Kustomization.kustomize.toolkit.fluxcd.io': { ready: FLUX },

  // Composition engines, as things that any back end may deploy
  'ResourceGraphDefinition.kro.run': { ...CLUSTER, ready: GRAPH_DEFINITION, holds: 'instances' },
  'CompositeResourceDefinition.apiextensions.crossplane.io': {
    ...CLUSTER,
    ready: freshConditions('Established'),
    holds: 'instances',
  },
  'Composition.apiextensions.crossplane.io': { ...CLUSTER, ready: EXISTS },
  'EnvironmentConfig.apiextensions.crossplane.io': { ...CLUSTER, ready: EXISTS },
  'ManagedResourceActivationPolicy.apiextensions.crossplane.io': { ...CLUSTER, ready: freshConditions('Healthy') },
  'ManagedResourceDefinition.apiextensions.crossplane.io': { ...CLUSTER, ready: freshConditions('Established') },
  'Configuration.pkg.crossplane.io': { ...CLUSTER, ready: PACKAGE },
  'DeploymentRuntimeConfig.pkg.crossplane.io': { ...CLUSTER, ready: EXISTS },
  'Function.pkg.crossplane.io': { ...CLUSTER, ready: PACKAGE },
  'ImageConfig.pkg.crossplane.io': { ...CLUSTER, ready: EXISTS },
  'Provider.pkg.crossplane.io': { ...CLUSTER, ready: PACKAGE },

  ...OPERATOR_ROWS,
};

const USUAL: Row = {};
const findRow = byKind(ROWS);

export const rowOf = (type: Typed): Row => findRow(type) ?? USUAL;

/** Takes a kind as `groupKind` gives it. */
export const isClusterScoped = (kind: string): boolean => ROWS[kind]?.scope === 'Cluster';
