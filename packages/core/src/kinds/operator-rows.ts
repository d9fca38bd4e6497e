// The rows of the table for widely used operators. A kind that is namespaced, and that the general rule reads well,
// needs none.
import { EXISTS } from '../readiness/general.js';
import * as argo from '../readiness/operators/argo.js';
import * as gateways from '../readiness/operators/gateway-api.js';
import * as services from '../readiness/operators/services.js';
import { CLUSTER, type Row } from './row.js';

/** Configuration that a controller only reads. */
const PASSIVE: Row = { ready: EXISTS };
const CLUSTER_PASSIVE: Row = { ...CLUSTER, ...PASSIVE };

/** By group, and then by kinds with spaces between them. */
const BY_GROUP: Readonly<Record<string, Readonly<Record<string, Row>>>> = {
  'argoproj.io': {
    Application: { ready: argo.APPLICATION },
    ApplicationSet: { ready: argo.APPLICATION_SET },
    Rollout: { ready: argo.ROLLOUT },
    'AnalysisRun Experiment Workflow': { ready: argo.RUN },
    CronWorkflow: { ready: argo.CRON_WORKFLOW },
    'AnalysisTemplate AppProject WorkflowTemplate': PASSIVE,
    'ClusterAnalysisTemplate ClusterWorkflowTemplate': CLUSTER_PASSIVE,
  },
  'promoter.argoproj.io': {
    ChangeTransferPolicy: { ready: argo.CHANGE_TRANSFER },
    PromotionStrategy: { ready: argo.PROMOTION_STRATEGY },
    'GitCommitStatus TimedCommitStatus WebRequestCommitStatus': { ready: argo.COMMIT_GATE },
    ClusterScmProvider: CLUSTER,
  },
  'bitnami.com': { SealedSecret: { ready: services.SEALED_SECRET } },
  'cert-manager.io': { ClusterIssuer: CLUSTER },
  'elasticsearch.k8s.elastic.co': { Elasticsearch: { ready: services.ELASTICSEARCH } },
  'external-secrets.io': { 'ClusterExternalSecret ClusterSecretStore': CLUSTER },
  'gateway.networking.k8s.io': {
    GatewayClass: { ...CLUSTER, ready: gateways.GATEWAY_CLASS },
    Gateway: { ready: gateways.GATEWAY },
    'GRPCRoute HTTPRoute TCPRoute TLSRoute UDPRoute': { ready: gateways.ROUTE },
    BackendTLSPolicy: { ready: gateways.POLICY },
    ReferenceGrant: PASSIVE,
  },
  'grafana.integreatly.org': { Grafana: { ready: services.GRAFANA } },
  'networking.istio.io': { 'DestinationRule EnvoyFilter Gateway ServiceEntry Sidecar VirtualService': PASSIVE },
  'security.istio.io': { 'AuthorizationPolicy PeerAuthentication RequestAuthentication': PASSIVE },
  'karpenter.k8s.aws': { EC2NodeClass: CLUSTER },
  'karpenter.sh': { 'NodeClaim NodePool': CLUSTER },
  'kafka.strimzi.io': { KafkaNodePool: PASSIVE },
  'keda.sh': {
    ScaledObject: { ready: services.SCALED_OBJECT },
    TriggerAuthentication: PASSIVE,
    ClusterTriggerAuthentication: CLUSTER_PASSIVE,
  },
  'kyverno.io': { ClusterPolicy: CLUSTER, PolicyException: PASSIVE },
  'monitoring.coreos.com': {
    'Alertmanager Prometheus PrometheusAgent ThanosRuler': { ready: services.needsAll('Reconciled', 'Available') },
    'AlertmanagerConfig PodMonitor Probe PrometheusRule ScrapeConfig ServiceMonitor': PASSIVE,
  },
  'notification.toolkit.fluxcd.io': { 'Alert Provider': PASSIVE },
  'opentelemetry.io': { OpenTelemetryCollector: { ready: services.COLLECTOR }, Instrumentation: PASSIVE },
  'postgresql.cnpg.io': { Cluster: { ready: services.POSTGRES_CLUSTER }, ScheduledBackup: PASSIVE },
  'projectcontour.io': { HTTPProxy: { ready: services.HTTP_PROXY } },
  'rabbitmq.com': {
    RabbitmqCluster: { ready: services.needsAll('ReconcileSuccess', 'AllReplicasReady', 'ClusterAvailable') },
  },
  'snapshot.storage.k8s.io': { VolumeSnapshotClass: CLUSTER_PASSIVE, VolumeSnapshotContent: CLUSTER },
  'tekton.dev': { 'PipelineRun TaskRun': { ready: services.PIPELINE_RUN }, 'Pipeline Task': PASSIVE },
  'traefik.io': {
    'IngressRoute IngressRouteTCP IngressRouteUDP Middleware ServersTransport TLSOption TLSStore TraefikService':
      PASSIVE,
  },
  // Its schema has a phase, which Velero never sets.
  'velero.io': { VolumeSnapshotLocation: PASSIVE },
};

function rowsOfGroup(group: string, rows: Readonly<Record<string, Row>>): [string, Row][] {
  return Object.entries(rows).flatMap(([kinds, row]) =>
    kinds.split(' ').map((kind): [string, Row] => [`${kind}.${group}`, row]),
  );
}

export const OPERATOR_ROWS: Readonly<Record<string, Row>> = Object.fromEntries(
  Object.entries(BY_GROUP).flatMap(([group, rows]) => rowsOfGroup(group, rows)),
);
