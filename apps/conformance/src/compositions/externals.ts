import { compose, derive, secretValue } from '@trivet/core';
import { configMap, deployment, secret } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  { apiVersion: 'conformance.trivet.dev/v1', kind: 'Reader', spec: z.object({ user: z.string() }) },
  ({ user }, self) => {
    const settings = configMap.external('settings', { name: 'settings' });
    const peers = configMap.external('peers', { labels: { role: 'peer' } });
    const password = secretValue(secret.external('auth', { name: 'auth' }), 'password');
    secret('url', { stringData: { url: `postgres://${user}:${password}@db` } });

    const labels = { app: self.name };
    const containers = [{ name: 'main', image: 'app', env: [{ name: 'REGION', value: settings.data.region }] }];
    const web = deployment('web', {
      spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
    });
    return { region: settings.data.region, peers: derive(peers, (all) => all.length), replicas: web.status.replicas };
  },
);
