// For the tests of how objects are written, which give manifests as they would stand in a YAML file.
import { resource } from '@trivet/core';
import { until } from './support.js';

const GROUPS = {
  'apps/v1': ['Deployment', 'StatefulSet', 'DaemonSet'],
  'batch/v1': ['Job', 'CronJob'],
  'autoscaling/v2': ['HorizontalPodAutoscaler'],
  'policy/v1': ['PodDisruptionBudget'],
  'networking.k8s.io/v1': ['Ingress', 'NetworkPolicy'],
  'rbac.authorization.k8s.io/v1': ['Role', 'RoleBinding', 'ClusterRole'],
  'scheduling.k8s.io/v1': ['PriorityClass'],
  'node.k8s.io/v1': ['RuntimeClass'],
  'storage.k8s.io/v1': ['StorageClass'],
  'admissionregistration.k8s.io/v1': [
    'ValidatingWebhookConfiguration',
    'ValidatingAdmissionPolicy',
    'ValidatingAdmissionPolicyBinding',
  ],
};

export function object(kind, name, body = {}) {
  const apiVersion = Object.keys(GROUPS).find((group) => GROUPS[group].includes(kind)) ?? 'v1';
  return { apiVersion, kind, ...body, metadata: { name, ...body.metadata } };
}

/** A body that declares these manifests, each with its name for an id. */
export const declare =
  (...manifests) =>
  () => {
    for (const manifest of manifests) resource(manifest.metadata.name, manifest);
  };

export const podSpec = (more = {}, container = {}) => ({
  containers: [{ name: 'main', image: 'web:1', ...container }],
  ...more,
});

/** A Deployment, StatefulSet or DaemonSet. */
export function workloadOf(kind, name, spec = {}, pod = podSpec()) {
  const labels = { app: name };
  return object(kind, name, {
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod }, ...spec },
  });
}

/** The kubeconfig of an account that has the built-in role `admin` in one namespace, and nothing else. */
export async function namespaceAdmin(cluster, client, namespace, moreRules = []) {
  const { rules } = await until(async () => {
    const role = await client.get({ apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', name: 'admin' });
    const hasLeases = role.rules?.some(
      ({ resources, verbs }) => resources.includes('leases') && verbs.includes('create'),
    );
    if (!hasLeases) throw new Error('The role is not aggregated yet.');
    return role;
  });
  return (await cluster.createUser({ namespace, rules: [...rules, ...moreRules] })).kubeconfig;
}
