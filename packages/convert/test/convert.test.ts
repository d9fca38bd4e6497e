import { readFileSync } from 'node:fs';
import { convert } from '@trivet/convert';
import { parseManifests, toYamlDocuments } from '@trivet/manifests';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

async function converted(input: string | Uint8Array | object[]) {
  const content = Array.isArray(input) ? toYamlDocuments(input) : input;
  const conversion = await convert([{ file: 'in.yaml', content }], 'out/shop.ts');
  return { ...conversion, code: conversion.files.get('shop.ts') ?? '' };
}

const object =
  (apiVersion: string, kind: string) =>
  (name: string, fields: object = {}, metadata: object = {}) => ({
    apiVersion,
    kind,
    metadata: { name, ...metadata },
    ...fields,
  });
const configMap = object('v1', 'ConfigMap');
const secret = object('v1', 'Secret');
const service = object('v1', 'Service');
const account = object('v1', 'ServiceAccount');
const pod = (name: string, container: object, metadata?: object) =>
  object('v1', 'Pod')(name, { spec: { containers: [{ name: 'main', image: 'x', ...container }] } }, metadata);
const base64 = (text: string) => Buffer.from(text).toString('base64');

const SHOP = `apiVersion: v1
kind: Secret
metadata: { name: login }
data:
  password: ${base64('hunter2-hunter2')}
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web, labels: { app: web } }
spec:
  replicas: 3 # One for each zone.
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web }, annotations: }
    spec:
      containers:
        - name: web
          image: shop:1.4
          args: ['--cache=cache:6379']
          envFrom: [secretRef: { name: login }]
status: { replicas: 3 }
---
apiVersion: v1
kind: Service
metadata: { name: cache, uid: abc }
spec: { ports: [port: 6379] }
`;

test("gives the manual's example, however the file was saved", async () => {
  const page = readFileSync(new URL('../../../docs/converting.md', import.meta.url), 'utf8');
  const expected = /```ts\n(.*?)```/s.exec(page)?.[1];
  const windows = Buffer.from(`\ufeff${SHOP.replaceAll('\n', '\r\n')}`, 'utf16le');
  for (const input of [SHOP, windows]) {
    const spec = { loginSecret: { password: 'hunter2-hunter2' } };
    expect(await converted(input)).toMatchObject({ code: expected, spec, notes: [] });
  }
});

describe('names', () => {
  test("ids lose a release's prefix, and tell namesakes apart", async () => {
    const { code } = await converted([
      service('rel-redis'),
      configMap('rel-redis-health-config'),
      account('rel-redis-sync', {}, { namespace: 'a' }),
      account('rel-redis-sync', {}, { namespace: 'b' }),
      configMap('rel-redis-x.y'),
      configMap('rel-redis-x-y'),
    ]);
    expect(code.match(/(?<=\(')[\w-]+/g)).toEqual([
      'main-service',
      'health-config-map',
      'a-sync-service-account',
      'b-sync-service-account',
      'x-y-config-map',
      'x-y-config-map2',
    ]);
  });

  test('labels spread a selector, and a selector spreads nothing', async () => {
    const [small, large] = [{ app: 'web' }, { app: 'web', tier: 'front' }];
    const { code } = await converted([
      service('web', { spec: { selector: large } }, { labels: small }),
      pod('front', {}, { labels: large }),
      configMap('settings', {}, { labels: small }),
      pod('canary', {}, { labels: { ...large, canary: 'yes' } }),
    ]);
    expect(code).toContain("const webLabels2 = { app: 'web', tier: 'front' };");
    expect(code).toContain("labels: { ...webLabels2, canary: 'yes' }");
  });

  test.each([
    ['db:5432', '`${dbService.metadata.name}:5432`'],
    ['http://db/path', '`http://${dbService.metadata.name}/path`'],
    ['user@db.prod.svc.cluster.local', '`user@${dbService.metadata.name}.prod.svc.cluster.local`'],
    ['db:16', "'db:16'"],
    ['db', "'db'"],
    ['http://db.example.com', "'http://db.example.com'"],
    ['db.test.svc', "'db.test.svc'"],
    ['my-db:5432', "'my-db:5432'"],
  ])('the setting %s becomes %s', async (value, expected) => {
    const db = service('db', { spec: { ports: [{ port: 5432 }] } }, { namespace: 'prod' });
    const { code } = await converted([pod('web', { args: [value] }, { namespace: 'prod' }), db]);
    expect(code).toContain(`args: [${expected}]`);
  });

  test('a reference means the object in its own namespace, and a circle ends in text', async () => {
    const annotations = { 'kubernetes.io/service-account.name': 'robot' };
    const { code } = await converted([
      account('robot', { secrets: [{ name: 'token' }] }),
      secret('token', {}, { annotations }),
      configMap('settings', {}, { namespace: 'a' }),
      pod('web', { envFrom: [{ configMapRef: { name: 'settings' } }] }, { namespace: 'b' }),
    ]);
    expect(code).toContain('secrets: [{ name: tokenSecret.metadata.name }]');
    expect(code).toContain("'kubernetes.io/service-account.name': 'robot'");
    expect(code).toContain("configMapRef: { name: 'settings' }");
  });
});

describe('comments', () => {
  test('stay with their fields, also in a List, and none is lost or made up', async () => {
    const { code } = await converted(`# licence
---
apiVersion: v1
kind: List
items:
  # the first
  - apiVersion: v1 # of the version
    kind: ConfigMap
    metadata: { name: a }
    data:
      # above
      quoted: "a # b" # beside
      block: | # of the block
        # inside
        text
      url: a#b
---
# between
---
apiVersion: v1
kind: ConfigMap
metadata: { name: b }
# at the end
`);
    expect(code).toMatch(/^\/\/ licence\n\nimport/);
    expect(code).toMatch(/\/\/ the first\n +\/\/ of the version\n +configMap\('a-/);
    expect(code).toMatch(/\/\/ above\n +\/\/ beside\n +quoted: 'a # b',\n +\/\/ of the block\n +block: `# inside/);
    expect(code).toMatch(/\/\/ between\s+\/\/ at the end\n +configMap\('b-/);
    expect(code.match(/\/\//g)).toHaveLength(8);
  });

  test('cannot become code or a directive', async () => {
    const input = `# one\u2028throw 1\n# @ts-nocheck\n#/ <reference path="x" />\n${toYamlDocuments([configMap('a')])}`;
    const { code } = await converted(input);
    expect(code).toMatch(/\/\/ one throw 1\n *\/\/ \\@ts-nocheck\n *\/\/ \/ <reference/);
  });
});

test('any text survives, as a key, as a value and around a reference', async () => {
  const parts = ['`', '${', '}', '\\', '\n', '\r\n', ' \n', '\t', "'", '"', '\0', '\u2028', '\u202e', 'é😀', '*/', 'a'];
  const text = fc.array(fc.constantFrom(...parts), { maxLength: 6 }).map((list) => list.join(''));
  const texts = fc.sample(text, { seed: 1, numRuns: 300 });
  const spec = Object.fromEntries([...texts, '__proto__', 'null'].map((each) => [each, [each, { [each]: null }]]));
  const objects = [
    object('example.com/v1', 'Note')('note', { spec }),
    service('db'),
    pod('web', { args: texts.map((each) => `${each} //db ${each}`) }),
  ];
  // It would throw if the code gave other objects.
  const { code } = await converted(JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects }));
  expect(code.match(/dbService\.metadata/g)).toHaveLength(texts.length);
  expect(code).toContain("['__proto__']:");
  expect(code).not.toMatch(/[\r\0\u2028\u202e]/);
});

describe('Secrets', () => {
  test('leave no value in the source, in any form', async () => {
    const { code, spec, notes } = await converted(`apiVersion: v1
kind: Secret
metadata:
  name: login
  annotations: { kubectl.kubernetes.io/last-applied-configuration: '{"password":"hunter2"}' }
data:
  DB_PASSWORD: ${base64('hunter2')} # hunter2
  keystore.jks: /v7+7Q==
  user: ${base64('old')}
  # earlier: hunter2-old
type: Opaque
stringData: { user: admin, empty: '' }
# pin: hunter2-older
`);
    expect(code).not.toMatch(/hunter2|aHVudGVy|v7|admin/);
    expect(spec).toEqual({
      loginSecret: { dbPassword: 'hunter2', keystoreJksBase64: '/v7+7Q==', user: 'admin', empty: '' },
    });
    expect(notes).toEqual(['The comments among the values of the Secret login are left out.']);
  });

  test('a copy of a value elsewhere is pointed out, and not quoted', async () => {
    const login = secret('login', { stringData: { password: 'hunter2-hunter2' } });
    const { notes } = await converted([login, configMap('app', { data: { url: 'db://me:hunter2-hunter2@db' } })]);
    expect(notes).toEqual([expect.stringMatching(/also stands in app-config-map.*spec\.loginSecret\.password/)]);
    expect(notes.join()).not.toContain('hunter2');
  });
});

describe('what the types cannot express', () => {
  test.each([
    [pod('web', { futureField: 1 }), 'as spec.containers[0].futureField is not a field.'],
    [pod('web', { env: [{ name: 'PORT', value: 80 }] }), 'as spec.containers[0].env[0].value is not of type string.'],
    [pod('web', { env: [{ value: 'x' }] }), 'as spec.containers[0].env[0].name is missing.'],
    [object('batch/v1beta1', 'CronJob')('web'), 'as Kubernetes has no such stable kind in batch/v1beta1.'],
    [object('example.com/v1', 'Widget')('web'), 'These kinds stay a plain resource: Widget.'],
  ])('stays a plain resource, with a note: %#', async (manifest, note) => {
    const { code, notes } = await converted([manifest]);
    expect(code).toMatch(/ resource\('web-[\w-]+', \{\s+apiVersion/);
    expect(notes).toEqual([expect.stringContaining(note)]);
  });

  test('CRDs stay YAML beside it', async () => {
    const crd = readFileSync(new URL('../../../apps/examples/existing/crds/backups.yaml', import.meta.url));
    const { code, files } = await converted(crd);
    expect(code).toContain("manifests('crds', './shop.crds.yaml');");
    expect(parseManifests(files.get('shop.crds.yaml') ?? '')[0]?.manifest).toEqual(parseManifests(crd)[0]?.manifest);
  });

  test('a hook that would uninstall is left out, and what Helm keeps is kept', async () => {
    const { code, notes } = await converted([
      pod('uninstall', {}, { annotations: { 'helm.sh/hook': 'pre-delete, post-rollback' } }),
      pod('migrate', {}, { annotations: { 'helm.sh/hook': 'pre-upgrade,pre-rollback' } }),
      configMap('data', {}, { annotations: { 'helm.sh/resource-policy': 'keep' } }),
    ]);
    expect(code).not.toContain('uninstall');
    expect(code).toMatch(/This was a Helm hook \(pre-upgrade,pre-rollback\).*\n +pod\('migrate-pod'/);
    expect(code).toContain('{ keep: true }');
    expect(notes).toEqual([expect.stringContaining('Pod uninstall'), expect.stringContaining('migrate-pod')]);
  });
});

test.each([
  ['no object', '# nothing\n', 'no-manifests', 'There is no object in in.yaml.'],
  [
    'a kustomization',
    [object('kustomize.config.k8s.io/v1beta1', 'Kustomization')('a')],
    'invalid-manifest',
    'is a kust',
  ],
  ['an object twice', [configMap('a'), configMap('a')], 'duplicate-id', 'the ConfigMap a is also at in.yaml:'],
  ['an object without a name', [configMap('')], 'invalid-manifest', 'has no text as its metadata.name'],
  ['a number in a Secret', [secret('a', { stringData: { pin: 1234 } })], 'invalid-manifest', 'must be a map of texts'],
  ['a name that the server would refuse', [service('Web')], 'not-converted', 'web-service: '],
])('refuses %s', async (_, input, code, problem) => {
  await expect(converted(input)).rejects.toMatchObject({ code, problem: expect.stringContaining(problem) });
});
