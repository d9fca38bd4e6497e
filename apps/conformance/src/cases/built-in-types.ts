import { type Case, example } from '../case.js';

const always = ['ConfigMap/demo-settings', 'Deployment/demo-web', 'Service/demo-svc'];

const onLinux = { matchExpressions: [{ key: 'kubernetes.io/os', operator: 'In', values: ['linux'] }] };

const tuned = {
  resources: { requests: { cpu: 0.5, memory: '64Mi' }, limits: { cpu: 1 } },
  tolerations: [{ key: 'spot', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 30 }],
  affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, preference: onLinux }] } },
  livenessProbe: { httpGet: { port: 8080, httpHeaders: [{ name: 'Cookie', value: 'probe' }] }, periodSeconds: 5 },
  env: [
    { name: 'THREADS', valueFrom: { resourceFieldRef: { resource: 'limits.cpu', divisor: 1 } } },
    { name: 'ARGS', value: '--threads=$(THREADS)' },
  ],
  podLabels: { tier: 'web' },
  licence: 'abc-123',
};

export default [
  {
    name: 'built-in-types',
    file: example('built-in-types.ts'),
    steps: [
      { spec: tuned, objects: [...always, 'Secret/demo-licence'] },
      { spec: { storage: '1Gi' }, objects: [...always, 'PersistentVolumeClaim/demo-uploads'] },
    ],
  },
] satisfies Case[];
