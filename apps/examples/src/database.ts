import { compose, generatedSecret, isReady } from '@trivet/core';
import { secret, service, statefulSet } from '@trivet/kinds';
import { z } from 'zod';

/** PostgreSQL, with a password that is generated once, or else taken from a Secret that exists already. */
export default compose(
  {
    apiVersion: 'example.com/v1alpha1',
    kind: 'Database',
    spec: z.object({
      gigabytes: z.int().min(1).default(1),
      existingSecret: z.boolean().default(false).describe('Read the key "password" of the Secret <instance>-auth'),
    }),
  },
  (spec, self) => {
    const auth = spec.existingSecret
      ? secret.external('auth', { name: `${self.name}-auth` })
      : generatedSecret('auth', { keys: ['password'] });

    const labels = { app: self.name };
    const svc = service('svc', { spec: { selector: labels, ports: [{ port: 5432 }] } });
    const postgres = {
      name: 'postgres',
      image: 'postgres:18',
      env: [{ name: 'POSTGRES_PASSWORD', valueFrom: { secretKeyRef: { name: auth.metadata.name, key: 'password' } } }],
      volumeMounts: [{ name: 'data', mountPath: '/var/lib/postgresql' }],
    };
    const server = statefulSet(
      'server',
      {
        spec: {
          serviceName: svc.metadata.name,
          selector: { matchLabels: labels },
          template: { metadata: { labels }, spec: { containers: [postgres] } },
          volumeClaimTemplates: [
            {
              metadata: { name: 'data' },
              spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: `${spec.gigabytes}Gi` } } },
            },
          ],
        },
      },
      { dependsOn: [auth] },
    );

    return { ready: isReady(server), host: svc.metadata.name, secretName: auth.metadata.name };
  },
);
