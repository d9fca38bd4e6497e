import { expect, test } from 'vitest';
import { project } from './project.js';
import { trivet } from './trivet.js';

const source = `
  import { compose, when } from '@trivet/core';
  import { configMap, namespace, secret, service } from '@trivet/kinds';
  import { z } from 'zod';
  export default compose({ apiVersion: 'example.com/v1', kind: 'App', spec: z.object({}) }, () => {
    const home = namespace('home', {});
    const svc = service('svc', { metadata: { namespace: home.metadata.name } });
    const key = secret.external('key', { name: 'key' });
    const data = { url: 'http://' + svc.spec.clusterIP, key: key.metadata.name };
    when(svc.spec.type, () => configMap('clients', { data }, { dependsOn: [home] }));
  });`;

const graph = async (...args) =>
  (await trivet(['graph', 'app.ts', ...args], { cwd: project({ 'app.ts': source }) })).stdout;

test('the tree gives the field that causes each edge', async () => {
  expect((await graph()).split('\n')).toEqual([
    'app  App',
    '├─ home  Namespace',
    '├─ svc  Service',
    '│  └─ home: its Namespace',
    '├─ key  Secret (external)',
    '└─ clients  ConfigMap (conditional)',
    '   ├─ svc: spec.type → its condition or list',
    '   ├─ svc: spec.clusterIP → data.url',
    '   ├─ home: dependsOn',
    '   └─ key: metadata.name → data.key (declared: no wait)',
    '',
  ]);
});

test('so do Mermaid and DOT', async () => {
  expect(await graph('-o', 'mermaid')).toContain('n0 -->|"its Namespace"| n1');
  expect(await graph('-o', 'dot')).toContain('"home" -> "clients" [label="dependsOn"]');
});
