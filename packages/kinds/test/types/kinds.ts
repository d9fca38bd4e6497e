// Only compiled. Each expected error fails the compilation if it does not occur.
import { derive, generatedSecret, type PendingValue, resource } from '@trivet/core';
import {
  configMap,
  deployment,
  ingressFor,
  limitRange,
  networkPolicy,
  secret,
  service,
  serviceFor,
  simpleDeployment,
} from '@trivet/kinds';
import { helmRelease } from '@trivet/kinds/flux';
import { builtIn } from '@trivet/kinds/zod';
import { z } from 'zod';

const svc = service('svc', {
  spec: {
    ports: [
      { port: 80, targetPort: 'http' },
      { port: 81, targetPort: 8081 },
    ],
  },
});
const template = { spec: { containers: [{ name: 'web', env: [{ name: 'IP', value: svc.spec.clusterIP }] }] } };
const web = deployment('web', { spec: { selector: {}, template } });
export const replicas: PendingValue<number> = derive(web.status, (status) => status.readyReplicas ?? 0);
export const key: PendingValue<string> | undefined = secret.external('key', { name: 'key' }).data['tls.key'];
networkPolicy('wire-names', { spec: { ingress: [{ from: [{ podSelector: {} }] }] } });
limitRange('wire-names', { spec: { limits: [{ type: 'Container', default: { cpu: 0.5, memory: '1Gi' } }] } });
helmRelease('release', { spec: { interval: '5m', values: { any: { depth: [svc.spec.clusterIP] } } } });
ingressFor('in', serviceFor('svc', simpleDeployment('web', { image: svc.spec.clusterIP })), { host: 'example.com' });
configMap('untyped', { data: { host: resource('db', { apiVersion: 'a.io/v1', kind: 'Db' }).status.hosts[0].name } });

// @ts-expect-error a misspelt field, written
deployment('web', { spec: { selector: {}, template, replica: 1 } });
// @ts-expect-error the same, deep inside a list
deployment('web', { spec: { selector: {}, template: { spec: { containers: [{ name: 'web', imgae: 'web' }] } } } });
// @ts-expect-error a misspelt field, read
web.status.readyReplica;
// @ts-expect-error the same, in a readiness function
service('svc', {}, { readyWhen: (live) => live.status?.loadbalancer });
// @ts-expect-error a required field is missing
deployment('web', { spec: { template } });
// @ts-expect-error a value outside the enumeration
service('svc', { spec: { type: 'Loadbalancer' } });
// @ts-expect-error a Pending of another type
configMap('map', { data: { replicas: web.status.replicas } });
// @ts-expect-error the status is not written
service('svc', { status: {} });
// @ts-expect-error a misspelt field of Flux
helmRelease('release', { spec: { interval: '5m', valuesfrom: [] } });
// @ts-expect-error a misspelt field of a shorthand
simpleDeployment('web', { image: 'web', replica: 1 });

const tuning = z.object({ tolerations: z.array(builtIn('Toleration')), probe: builtIn('Probe') }).parse({});
simpleDeployment('tuned', {
  image: 'web',
  tolerations: tuning.tolerations,
  livenessProbe: tuning.probe,
  envFrom: [generatedSecret('login', { keys: ['password'] }), { prefix: 'A_', configMapRef: { name: 'a' } }],
  mounts: { '/tls': secret.external('tls', { name: 'tls' }), '/tmp': { emptyDir: {} } },
  // @ts-expect-error A probe is no security context.
  securityContext: tuning.probe,
});
// @ts-expect-error A Service cannot be mounted.
simpleDeployment('mounted', { image: 'web', mounts: { '/svc': svc } });
