// The one table of kinds. A row lists only where its kind differs from the usual: namespaced, with a regular plural, and
// named as a DNS subdomain.
import { byKind, type Typed } from '../identity.js';
import { API_SERVICE, CLAIM, DEFINITION, SERVICE } from '../readiness/built-in.js';
import { FLUX, GATEWAY, GATEWAY_CLASS, GRAPH_DEFINITION, HELM_REPOSITORY, ROUTE } from '../readiness/controllers.js';
import { EXISTS } from '../readiness/general.js';
import { freshConditions, PACKAGE } from '../readiness/providers.js';
import type { Rule } from '../readiness/rule.js';
import { DAEMON_SET, DEPLOYMENT, JOB, POD, REPLICA_SET, STATEFUL_SET } from '../readiness/workloads.js';
import { LABEL, type NameRule, SEGMENT, SERVICE_NAME, SUBDOMAIN } from './names.js';

/**
 * What goes with an object when it is deleted: stored `data`, the `objects` in a namespace, or all `instances` of the
 * kind that it defines. What an object holds is created after it, and deleted before it.
 */
export type Holding = 'data' | 'objects' | 'instances';

interface Row {
  readonly scope?: 'Cluster';
  readonly plural?: string;
  readonly name?: NameRule;
  readonly ready?: Rule;
  readonly holds?: Holding;
}

const CLUSTER = { scope: 'Cluster' } as const;

const ROWS: Readonly<Record<string, Row>> = {
  // The core group
  ComponentStatus: CLUSTER,
  Endpoints: { plural: 'endpoints' },
  Namespace: { ...CLUSTER, name: LABEL, holds: 'objects' },
  Node: CLUSTER,
  PersistentVolume: { ...CLUSTER, holds: 'data' },
  PersistentVolumeClaim: { ready: CLAIM, holds: 'data' },
  Pod: { ready: POD },
  ReplicationController: { ready: REPLICA_SET },
  Service: { name: SERVICE_NAME, ready: SERVICE },

  // Workloads. A Job's controller puts its name in a label, and a CronJob adds 11 characters first.
  'DaemonSet.apps': { ready: DAEMON_SET },
  'Deployment.apps': { ready: DEPLOYMENT },
  'ReplicaSet.apps': { ready: REPLICA_SET },
  'StatefulSet.apps': { name: LABEL, ready: STATEFUL_SET },
  'CronJob.batch': { name: { ...SUBDOMAIN, limit: 52 } },
  'Job.batch': { name: { ...SUBDOMAIN, limit: 63 }, ready: JOB },
  'PodDisruptionBudget.policy': { name: SEGMENT },

  // Extending the API server
  'CustomResourceDefinition.apiextensions.k8s.io': { ...CLUSTER, ready: DEFINITION, holds: 'instances' },
  'APIService.apiregistration.k8s.io': { ...CLUSTER, name: SEGMENT, ready: API_SERVICE },
  'MutatingAdmissionPolicy.admissionregistration.k8s.io': CLUSTER,
  'MutatingAdmissionPolicyBinding.admissionregistration.k8s.io': CLUSTER,
  'MutatingWebhookConfiguration.admissionregistration.k8s.io': CLUSTER,
  'ValidatingAdmissionPolicy.admissionregistration.k8s.io': CLUSTER,
  'ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io': CLUSTER,
  'ValidatingWebhookConfiguration.admissionregistration.k8s.io': CLUSTER,
  'FlowSchema.flowcontrol.apiserver.k8s.io': CLUSTER,
  'PriorityLevelConfiguration.flowcontrol.apiserver.k8s.io': CLUSTER,
  'StorageVersion.internal.apiserver.k8s.io': CLUSTER,
  'StorageVersionMigration.storagemigration.k8s.io': CLUSTER,

  // Access
  'ClusterRole.rbac.authorization.k8s.io': { ...CLUSTER, name: SEGMENT },
  'ClusterRoleBinding.rbac.authorization.k8s.io': { ...CLUSTER, name: SEGMENT },
  'Role.rbac.authorization.k8s.io': { name: SEGMENT },
  'RoleBinding.rbac.authorization.k8s.io': { name: SEGMENT },
  'CertificateSigningRequest.certificates.k8s.io': { ...CLUSTER, name: SEGMENT },
  'ClusterTrustBundle.certificates.k8s.io': CLUSTER,

  // Networks, nodes and storage
  'IngressClass.networking.k8s.io': CLUSTER,
  'IPAddress.networking.k8s.io': { ...CLUSTER, name: SEGMENT },
  'ServiceCIDR.networking.k8s.io': CLUSTER,
  'RuntimeClass.node.k8s.io': CLUSTER,
  'PriorityClass.scheduling.k8s.io': CLUSTER,
  'DeviceClass.resource.k8s.io': CLUSTER,
  'DeviceTaintRule.resource.k8s.io': CLUSTER,
  'ResourceSlice.resource.k8s.io': CLUSTER,
  'CSIDriver.storage.k8s.io': { ...CLUSTER, name: SEGMENT },
  'CSINode.storage.k8s.io': CLUSTER,
  'StorageClass.storage.k8s.io': CLUSTER,
  'VolumeAttachment.storage.k8s.io': CLUSTER,
  'VolumeAttributesClass.storage.k8s.io': CLUSTER,

  // Gateway API
  'GatewayClass.gateway.networking.k8s.io': { ...CLUSTER, ready: GATEWAY_CLASS },
  'Gateway.gateway.networking.k8s.io': { ready: GATEWAY },
  'GRPCRoute.gateway.networking.k8s.io': { ready: ROUTE },
  'HTTPRoute.gateway.networking.k8s.io': { ready: ROUTE },
  'ReferenceGrant.gateway.networking.k8s.io': { ready: EXISTS },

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
};

const USUAL: Row = {};
const findRow = byKind(ROWS);

export const rowOf = (type: Typed): Row => findRow(type) ?? USUAL;
