import { compose, derive, each, generatedSecret, resource, secretValue } from '@trivet/core';
import { z } from 'zod';

const core = (id, kind, body, options) => resource(id, { apiVersion: 'v1', kind, ...body }, options);

/** From one version to the next something is created, updated, replaced and pruned, and one name is known only late. */
export const Shop = compose(
  { apiVersion: 'test.trivet.dev/v1', kind: 'Shop', spec: z.object({ version: z.number() }) },
  ({ version }) => {
    const password = secretValue(generatedSecret('login', { keys: ['password'] }), 'password');
    const svc = core('svc', 'Service', { spec: { ports: [{ port: 80 }] } });
    core('frozen', 'ConfigMap', { immutable: true, data: { version: `${version}` } });
    core(`only-${version}`, 'ConfigMap', { data: { password } });
    const late = derive(svc.spec.clusterIP, () => [`v${version}`]);
    each('late', late, (name) => core('map', 'ConfigMap', { data: { name } }));

    const labels = { app: 'web' };
    const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image: `web:${version}` }] } };
    const web = resource(
      'web',
      { apiVersion: 'apps/v1', kind: 'Deployment', spec: { selector: { matchLabels: labels }, template } },
      { dependsOn: [svc] },
    );
    return { version, ready: web.status.readyReplicas };
  },
);
