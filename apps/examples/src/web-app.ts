import { compose, derive, isReady, type Self, uniqueName } from '@trivet/core';
import { configMap, deployment, ingress, job, service } from '@trivet/kinds';
import { z } from 'zod';
import Database from './database.js';

export const WebAppSpec = z.object({
  image: z.string().min(1),
  env: z.enum(['dev', 'prod']).default('dev'),
  host: z.string().min(1).optional().describe('With a host there is an Ingress'),
  queues: z.array(z.string()).default([]).describe('Each gets a worker'),
});

/** A web app with its database, a migration that runs for each new image, and a worker for each queue. */
export function webApp(spec: z.output<typeof WebAppSpec>, self: Self, { existingSecret = false } = {}) {
  const db = Database('db', { gigabytes: spec.env === 'prod' ? 20 : 1, existingSecret });
  const env = [
    { name: 'PGHOST', value: db.host },
    { name: 'PGPASSWORD', valueFrom: { secretKeyRef: { name: db.secretName, key: 'password' } } },
  ];
  const containers = (...args: string[]) => [{ name: 'main', image: spec.image, args, env }];

  // A new image gives a new name, and so a new Job.
  const migrate = job(
    'migrate',
    {
      metadata: { name: uniqueName(self.name, 'migrate', spec.image) },
      spec: { backoffLimit: 2, template: { spec: { restartPolicy: 'Never', containers: containers('migrate') } } },
    },
    { dependsOn: [db] },
  );

  const run = (role: string, replicas: number, ...args: string[]) => {
    const labels = { app: self.name, role };
    const template = { metadata: { labels }, spec: { containers: containers(...args) } };
    return deployment(
      role,
      { spec: { replicas, selector: { matchLabels: labels }, template } },
      { dependsOn: [migrate] },
    );
  };
  const web = run('web', spec.env === 'prod' ? 3 : 1, 'serve');
  for (const queue of spec.queues) run(`worker-${queue}`, 1, 'work', queue);

  const svc = service('svc', {
    spec: { selector: { app: self.name, role: 'web' }, ports: [{ port: 80, targetPort: 8080 }] },
  });
  if (spec.host) {
    const backend = { service: { name: svc.metadata.name, port: { number: 80 } } };
    ingress('ingress', {
      spec: { rules: [{ host: spec.host, http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }] },
    });
  }

  // The cluster chooses this address, so the ConfigMap waits for it.
  const url = `http://${svc.spec.clusterIP}`;
  configMap('clients', { data: { url } });

  return { ready: isReady(web), url, replicas: derive(web.status, (status) => status.readyReplicas ?? 0) };
}

export default compose({ apiVersion: 'example.com/v1alpha1', kind: 'WebApp', spec: WebAppSpec }, (spec, self) =>
  webApp(spec, self),
);
