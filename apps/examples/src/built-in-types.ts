// A service whose users tune its pods with Kubernetes' own types, as they would through a chart's values.
import { compose } from '@trivet/core';
import { configMap, secret, serviceFor, simpleDeployment, volumeClaim } from '@trivet/kinds';
import { builtIn } from '@trivet/kinds/zod';
import { z } from 'zod';

export default compose(
  {
    apiVersion: 'example.com/v1alpha1',
    kind: 'Forum',
    spec: z.object({
      resources: builtIn('ResourceRequirements').default({ requests: { cpu: '100m' } }),
      tolerations: z.array(builtIn('Toleration')).optional(),
      affinity: builtIn('Affinity').optional(),
      livenessProbe: builtIn('Probe').default({ httpGet: { path: '/healthz', port: 'http' } }),
      env: z.array(builtIn('EnvVar')).default([]),
      podLabels: z.record(z.string(), z.string()).optional(),
      storage: z.string().optional().describe('The size of a claim for uploads. Without it they go with the pod'),
      licence: z.string().optional(),
    }),
  },
  ({ storage, licence, ...pod }) => {
    const settings = configMap('settings', { data: { THEME: 'dark' } });
    const web = simpleDeployment('web', {
      ...pod,
      image: 'example.com/forum:1',
      ports: [{ containerPort: 8080, name: 'http' }],
      envFrom: [settings],
      securityContext: { readOnlyRootFilesystem: true },
      podSecurityContext: { runAsNonRoot: true },
      mounts: {
        '/etc/forum': settings,
        '/etc/licence': licence ? secret('licence', { stringData: { key: licence } }) : undefined,
        '/uploads': storage ? volumeClaim('uploads', { size: storage }) : { emptyDir: {} },
      },
    });
    serviceFor('svc', web);
  },
);
