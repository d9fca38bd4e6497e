// After the chart of metrics-server: a pod that is built up in place, with an optional second container.
import { compose } from '@trivet/core';
import { deployment, podDisruptionBudget } from '@trivet/kinds';
import { z } from 'zod';

const spec = z.object({
  replicas: z.number().default(1),
  containerPort: z.number().default(10250),
  hostNetwork: z.boolean().default(false),
  metrics: z.boolean().default(false),
  args: z.array(z.string()).optional(),
  nanny: z.object({ threshold: z.int().default(5), minClusterSize: z.int().default(100) }).optional(),
  extraVolumes: z.array(z.object({ name: z.string(), mountPath: z.string(), configMap: z.string() })).default([]),
  priorityClassName: z.string().optional(),
  tolerations: z.array(z.any()).optional(),
});

export default compose({ apiVersion: 'cases.example.com/v1alpha1', kind: 'MetricsServer', spec }, (v, self) => {
  const server: any = {
    name: 'metrics-server',
    image: 'metrics-server',
    args: [`--secure-port=${v.containerPort}`],
    ports: [{ name: 'https', containerPort: v.containerPort }],
    volumeMounts: [{ name: 'tmp', mountPath: '/tmp' }],
  };
  const pod: any = { containers: [server], volumes: [{ name: 'tmp', emptyDir: {} }] };
  if (v.nanny) {
    const command = ['/pod_nanny', `--deployment=${self.name}`];
    for (const [key, value] of Object.entries(v.nanny)) command.push(`--${key}=${value}`);
    pod.containers.push({ name: 'nanny', image: 'addon-resizer', command });
  }
  if (v.metrics) server.args.push('--authorization-always-allow-paths=/metrics');
  server.args = server.args.concat(v.args ?? []);
  for (const { name, mountPath, configMap } of v.extraVolumes) {
    pod.volumes.push({ name, configMap: { name: configMap } });
    for (const container of pod.containers) (container.volumeMounts ??= []).push({ name, mountPath });
  }
  if (v.hostNetwork) Object.assign(pod, { hostNetwork: true, dnsPolicy: 'ClusterFirstWithHostNet' });
  for (const key of ['priorityClassName', 'tolerations'] as const) if (v[key]) pod[key] = v[key];

  const selector = { matchLabels: { app: self.name } };
  deployment('server', { spec: { replicas: v.replicas, selector, template: { metadata: { labels: selector.matchLabels }, spec: pod } } });
  if (v.replicas > 1) podDisruptionBudget('pdb', { spec: { selector, minAvailable: Math.ceil(v.replicas / 2) } });
});
