// An everyday application, written with shorthands alone.
import { compose, isReady } from '@trivet/core';
import {
  autoscalerFor,
  ingressFor,
  serviceFor,
  simpleCronJob,
  simpleDeployment,
  simpleJob,
  volumeClaim,
} from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  {
    apiVersion: 'example.com/v1alpha1',
    kind: 'Wiki',
    spec: z.object({
      image: z.string().default('example.com/wiki:1'),
      port: z.int().default(8080),
      logLevel: z.string().optional(),
      backupEnv: z.record(z.string(), z.string()).optional(),
      host: z.string().optional(),
      tlsSecretName: z.string().optional(),
    }),
  },
  (spec) => {
    const { image } = spec;
    const mounts = { '/data': volumeClaim('data', { size: '1Gi', accessModes: ['ReadWriteMany'] }) };
    const setup = simpleJob('setup', { image: 'busybox:1.37', command: ['mkdir', '-p', '/data/pages'], mounts });
    const env = { PORT: spec.port, LOG_LEVEL: spec.logLevel };
    const resources = { requests: { cpu: '100m' } };
    const web = simpleDeployment(
      'web',
      { image, ports: { http: spec.port }, env, resources, mounts },
      { dependsOn: [setup] },
    );
    const svc = serviceFor('svc', web, { ports: { http: 80 } });
    if (spec.host) ingressFor('ingress', svc, { host: spec.host, tlsSecretName: spec.tlsSecretName });
    autoscalerFor('scale', web, { max: 5 });
    simpleCronJob('backup', { image, args: ['backup'], env: spec.backupEnv, mounts, schedule: '@yearly' });
    return { ready: isReady(web) };
  },
);
