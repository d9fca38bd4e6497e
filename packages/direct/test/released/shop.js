// The composition that commit ebdbc1e deployed to make objects.json: version 1, version 2, a failing 3, and 2 again.
import { compose, generatedSecret, secretValue } from '@trivet/core';
import { configMap, deployment, persistentVolumeClaim, service } from '@trivet/kinds';
import { z } from 'zod';

export const Shop = compose(
  { apiVersion: 'test.trivet.dev/v1', kind: 'Shop', spec: z.object({ version: z.number() }) },
  ({ version }) => {
    const password = secretValue(generatedSecret('login', { keys: ['password'] }), 'password');
    const svc = service('svc', { spec: { ports: [{ port: 80 }] } });
    configMap(`only-${version}`, { data: { password, ip: svc.spec.clusterIP } });
    configMap('kept', { data: { blank: '' } }, { keep: true });
    const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
    persistentVolumeClaim('data', { spec: claim });

    const labels = { app: 'web' };
    const image = version === 3 ? 'simulated.invalid/crashing' : `web:${version}`;
    const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image }] } };
    const web = deployment('web', { spec: { selector: { matchLabels: labels }, template } });
    return { version, ready: web.status.readyReplicas };
  },
);
