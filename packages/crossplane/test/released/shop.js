// The composition that commit ebdbc1e served to Crossplane, with Usages, to make objects.json: version 1, then 2.
import { compose, each, generatedSecret, resource, scope, secretValue } from '@trivet/core';
import { z } from 'zod';

const configMap = (id, data, metadata = {}) => resource(id, { apiVersion: 'v1', kind: 'ConfigMap', metadata, data });

export default compose(
  { apiVersion: 'test.trivet.dev/v1', kind: 'Shop', spec: z.object({ version: z.int() }) },
  ({ version }) => {
    const password = secretValue(generatedSecret('login', { keys: ['password'] }), 'password');
    resource('url', { apiVersion: 'v1', kind: 'Secret', stringData: { url: `postgres://app:${password}@db` } });

    const svc = resource('svc', { apiVersion: 'v1', kind: 'Service', spec: { ports: [{ port: 80 }] } });
    scope('Front', () => configMap('a/b', { ip: svc.spec.clusterIP }, { name: 'front' }));
    each('zones', ['eu', 'us'], (zone) => configMap('settings', { zone }));
    each('families', svc.spec.ipFamilies, (family) => configMap('settings', { family }, { name: 'family' }));

    configMap(`id-${version}`, { blank: '' }, { name: 'same-name' });
    configMap('same-id', {}, { name: `name-${version}` });
    return { ip: svc.spec.clusterIP };
  },
);
