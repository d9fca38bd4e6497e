import { compose, uniqueName } from '@trivet/core';
import { ingressFor, serviceFor, simpleDeployment, simpleJob } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  {
    apiVersion: 'example.com/v1alpha1',
    kind: 'WebService',
    spec: z.object({
      image: z.string(),
      replicas: z.int().min(1).default(1),
      env: z.record(z.string(), z.string()).default({}),
      migrate: z.boolean().default(false).describe('Run the migrations of each new image before its pods start'),
      host: z.string().optional(),
    }),
  },
  ({ image, replicas, env, migrate, host }, self) => {
    const metadata = { name: self.name };
    const migration = { metadata: { name: uniqueName(self.name, 'migrate', image) }, image, args: ['migrate'], env };
    const dependsOn = migrate ? [simpleJob('migrate', migration)] : [];
    const app = simpleDeployment('app', { metadata, image, replicas, env, ports: { http: 8080 } }, { dependsOn });
    const svc = serviceFor('svc', app, { metadata, ports: { http: 80 } });
    if (host) ingressFor('ingress', svc, { metadata, host });
  },
);
