import { byKind } from '../identity.js';
import { isBuiltIn } from '../known-kinds.js';
import type { KindInfo } from '../model.js';
import { isClosed, schemaAt } from '../schema/json-schema.js';
import {
  explain,
  FRESH,
  failsOn,
  hasCondition,
  isNotStale,
  NOT_STALE,
  needs,
  otherObjections,
  SEEN,
} from './conditions.js';
import { freshConditions, isProviderConfig, PACKAGE, PROVIDER_CONFIG, SYNCED } from './providers.js';
import { all, any, type Check, equal, field, not, present, type Readiness, type Rule, some } from './rule.js';
import { DAEMON_SET, DEPLOYMENT, JOB, POD, REPLICA_SET, STATEFUL_SET } from './workloads.js';

const rule = (requirements: Check[], failures: Check[] = []): Rule => ({ requirements, failures });

const EXISTS = rule([]);

const notReconciling: Check = {
  test: not(hasCondition('Reconciling')),
  reason: (object) => `is reconciling${explain(object, 'Reconciling')}`,
};

const ready = needs('Ready', FRESH);
const stalled = failsOn('Stalled', 'True', FRESH);

/** For a kind that the table does not list. Its reason says that this is an assumption. */
const ASSUMED: Rule = {
  current: all(NOT_STALE, isNotStale('Synced')),
  requirements: [
    {
      test: ready.test,
      reason: (object) =>
        explain(object, 'Ready') || otherObjections(object)
          ? ready.reason(object) + otherObjections(object)
          : "waiting for Ready=True, as assumed for this kind (if it never has one, set readyWhen: 'exists' or a function)",
    },
    SYNCED,
    notReconciling,
  ],
  failures: [stalled],
};

/** For a kind whose status has no conditions. */
const HAS_STATUS: Rule = {
  current: NOT_STALE,
  ...rule([{ test: present('status'), reason: () => 'waiting for its controller to write a status' }]),
};

const FLUX: Rule = { current: SEEN, ...rule([ready, notReconciling], [stalled]) };

// Flux never reconciles an OCI HelmRepository.
const isOci = equal(field('spec.type', ''), 'oci');
const HELM_REPOSITORY: Rule = {
  current: any(isOci, SEEN),
  ...rule([{ ...ready, test: any(isOci, ready.test) }], [stalled]),
};

const accepted = all(equal(field('@.type', ''), 'Accepted'), equal(field('@.status', ''), 'True'), FRESH);
const ROUTE = rule([
  { test: some('status.parents', some('@.conditions', accepted)), reason: () => 'waiting for a gateway to accept it' },
]);

const phase = field('status.phase', '');
const CLAIM = rule(
  [{ test: equal(phase, 'Bound'), reason: () => 'is not bound yet (some storage binds only once a pod uses it)' }],
  [{ test: equal(phase, 'Lost'), reason: () => 'has lost its volume' }],
);

const SERVICE = rule([
  {
    test: any(not(equal(field('spec.type', ''), 'LoadBalancer')), present('status.loadBalancer.ingress.0')),
    reason: () => 'waiting for a load balancer address',
  },
]);

// kro's Ready condition sums these up, but does not tell a refusal from work under way.
const GRAPH_STAGES = ['GraphAccepted', 'GraphRevisionsResolved', 'KindReady', 'ControllerReady'];
const GRAPH_DEFINITION = rule(
  GRAPH_STAGES.map((type) => needs(type, FRESH)),
  GRAPH_STAGES.map((type) => failsOn(type, 'False', FRESH)),
);

const listedRule = byKind<Rule>({
  'Deployment.apps': DEPLOYMENT,
  'StatefulSet.apps': STATEFUL_SET,
  'DaemonSet.apps': DAEMON_SET,
  'ReplicaSet.apps': REPLICA_SET,
  ReplicationController: REPLICA_SET,
  'Job.batch': JOB,
  Pod: POD,
  PersistentVolumeClaim: CLAIM,
  Service: SERVICE,
  'CustomResourceDefinition.apiextensions.k8s.io': rule([needs('Established')], [failsOn('NamesAccepted', 'False')]),
  'APIService.apiregistration.k8s.io': rule([needs('Available')]),
  'HelmRepository.source.toolkit.fluxcd.io': HELM_REPOSITORY,
  'OCIRepository.source.toolkit.fluxcd.io': FLUX,
  'GitRepository.source.toolkit.fluxcd.io': FLUX,
  'HelmRelease.helm.toolkit.fluxcd.io': FLUX,
  'Kustomization.kustomize.toolkit.fluxcd.io': FLUX,
  'GatewayClass.gateway.networking.k8s.io': rule([needs('Accepted', FRESH)]),
  'Gateway.gateway.networking.k8s.io': rule([needs('Programmed', FRESH)]),
  'HTTPRoute.gateway.networking.k8s.io': ROUTE,
  'GRPCRoute.gateway.networking.k8s.io': ROUTE,
  'ReferenceGrant.gateway.networking.k8s.io': EXISTS,
  'ResourceGraphDefinition.kro.run': GRAPH_DEFINITION,
  'CompositeResourceDefinition.apiextensions.crossplane.io': freshConditions('Established'),
  'ManagedResourceDefinition.apiextensions.crossplane.io': freshConditions('Established'),
  'ManagedResourceActivationPolicy.apiextensions.crossplane.io': freshConditions('Healthy'),
  'EnvironmentConfig.apiextensions.crossplane.io': EXISTS,
  'DeploymentRuntimeConfig.pkg.crossplane.io': EXISTS,
  'ImageConfig.pkg.crossplane.io': EXISTS,
  'Composition.apiextensions.crossplane.io': EXISTS,
  'Function.pkg.crossplane.io': PACKAGE,
  'Provider.pkg.crossplane.io': PACKAGE,
  'Configuration.pkg.crossplane.io': PACKAGE,
});

type Kind = Pick<KindInfo, 'apiVersion' | 'kind' | 'schema'>;

function ruleFor(type: Kind): Rule {
  const listed = listedRule(type);
  if (listed) return listed;
  if (isBuiltIn(type.apiVersion)) return EXISTS;
  if (isProviderConfig(type.kind)) return PROVIDER_CONFIG;
  const schema = type.schema?.();
  if (!schema || !isClosed(schema)) return ASSUMED;
  const status = schemaAt(schema, ['status']);
  if (!status) return EXISTS;
  return isClosed(status) && !schemaAt(status, ['conditions']) ? HAS_STATUS : ASSUMED;
}

/** The readiness of a kind by the one table, or as a resource's `readyWhen` option changes it. */
export function readinessFor(type: Kind, readyWhen?: 'exists' | ((live: never) => unknown)): Readiness {
  if (readyWhen === 'exists') return EXISTS;
  const table = ruleFor(type);
  if (!readyWhen) return table;
  // The function may well be about a status that no controller has written, so only a stale one holds it back.
  return {
    ...(table !== EXISTS && { current: table === ASSUMED ? table.current : NOT_STALE }),
    requirements: [],
    failures: table.failures,
    custom: readyWhen,
  };
}
