import { type Composition, compose } from '@trivet/core';
import { configMap, networkPolicy, podTemplate, role, roleBinding, secret, serviceAccount } from '@trivet/kinds';
import { z } from 'zod';

export const SHOP = { apiVersion: 'bench.trivet.dev/v1', kind: 'Shop' };

export const labels = { 'app.kubernetes.io/part-of': 'shop' };

const spec = z.object({ team: z.string(), password: z.string() });

/** Ten objects, of kinds that no controller acts on. The release is in one of them. */
export function shopOf(release: string): Composition {
  return compose({ ...SHOP, spec }, ({ team, password }, self) => {
    const metadata = { labels };
    for (const part of ['web', 'cart', 'search', 'mail']) {
      configMap(part, { metadata, data: { team, text: `settings of ${part} `.repeat(20) } });
    }
    const login = secret('login', { metadata, stringData: { password } });
    const account = serviceAccount('account', { metadata });
    const reader = role('reader', { metadata, rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }] });
    roleBinding('binding', {
      metadata,
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: reader.metadata.name },
      subjects: [{ kind: 'ServiceAccount', name: account.metadata.name }],
    });
    networkPolicy('access', {
      metadata,
      spec: { podSelector: { matchLabels: { app: self.name } }, ingress: [{ ports: [{ port: 8080 }] }] },
    });
    const container = {
      name: 'web',
      image: `registry.example.com/shop:${release}`,
      ports: [{ containerPort: 8080 }],
      envFrom: [{ secretRef: { name: login.metadata.name } }],
      resources: { requests: { cpu: '100m', memory: '64Mi' } },
    };
    podTemplate('pod', {
      metadata,
      template: { metadata: { labels: { app: self.name } }, spec: { containers: [container] } },
    });
  });
}

/** What is planned. The instances run release 1. */
export default shopOf('2');
