import { uniqueName } from '@trivet/core';
import { type Case, example, type Step } from '../case.js';

function steps(...own: string[]): Step[] {
  const objects = (image: string, ...more: string[]): string[] => [
    ...['Service/demo-db-svc', 'StatefulSet/demo-db-server', 'Deployment/demo-web', 'Service/demo-svc'],
    ...['ConfigMap/demo-clients', `Job/${uniqueName('demo', 'migrate', image)}`, ...own, ...more],
  ];
  const [mail, video] = ['Deployment/demo-worker-mail', 'Deployment/demo-worker-video'];
  const status = { ready: true, url: 'http://<clusterIP of Service/demo-svc #1>', replicas: 1 };
  return [
    { spec: { image: 'shop:1', queues: ['mail', 'video'] }, objects: objects('shop:1', mail, video), status },
    {
      spec: { image: 'shop:2', queues: ['video'], host: 'shop.example.com' },
      objects: objects('shop:2', video, 'Ingress/demo-ingress'),
      status,
    },
    { spec: { image: 'shop:2' }, objects: objects('shop:2'), status },
  ];
}

export default [
  { name: 'web-app', file: example('web-app.ts'), refusedBy: ['kro'], steps: steps('Secret/demo-db-auth') },
  {
    name: 'web-app-kro',
    file: example('web-app-kro.ts'),
    given: [
      { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'demo-db-auth' }, stringData: { password: 'swordfish' } },
    ],
    steps: steps(),
  },
] satisfies Case[];
