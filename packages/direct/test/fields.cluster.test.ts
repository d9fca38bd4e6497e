import { refOf } from '@trivet/client';
import { resource } from '@trivet/core';
import { describe, expect, test } from 'vitest';
import { applySetId, PART_OF } from '../src/identity.js';
import { startProxy } from './faults/proxy.js';
import { actions, changes, claimSpec, failureOf, until, useCluster, widget, widgetDefinition } from './support.js';
import { declare, object, podSpec, workloadOf } from './writing.js';

const { client, cluster, fresh } = await useCluster();

const text = { type: 'string' };
const withSpec = (properties, more = {}) => ({
  schema: { openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object', properties, ...more } } } },
});
const widgets = (it, version, spec) => () => {
  resource('crd', widgetDefinition(it.group, version));
  widget('widget', it.group, { spec });
};

const at = (it, manifest) => ({ ...refOf(manifest), namespace: it.namespace });
const read = (it, manifest) => client.get(at(it, manifest));
const edit = (it, manifest, patch, fieldManager = 'kubectl-edit', more = {}) =>
  client.patch(at(it, manifest), patch, { fieldManager, type: Array.isArray(patch) ? 'json' : 'merge', ...more });
const applyAs = (it, fieldManager, manifest) =>
  client.apply(
    { ...manifest, metadata: { ...manifest.metadata, namespace: it.namespace } },
    { fieldManager, force: true },
  );

/** Deploys one manifest, and checks that `diff` foretold the outcome, that it is the same object, and that it is settled. */
async function converge(it, manifest, options = {}) {
  const before = await read(it, manifest);
  const [entry] = (await it.diff(declare(manifest), options)).entries;
  await it.deploy(declare(manifest), options);
  const live = await read(it, manifest);
  expect([entry.refusal, live.metadata.uid]).toEqual([undefined, before.metadata.uid]);
  const content = ({ metadata, status, ...rest }) => (rest.kind === 'Secret' ? Object.keys(rest.data) : rest);
  expect(content(entry.after ?? before)).toEqual(content(live));
  expect((await it.diff(declare(manifest))).changed).toBe(false);
  expect(live.metadata.managedFields.filter(({ manager }) => manager === 'trivet')).toMatchObject([
    { operation: 'Apply' },
  ]);
  return live;
}

describe.concurrent('a null', () => {
  const claim = (team, storageClassName = null) =>
    object('PersistentVolumeClaim', 'data', { metadata: { labels: { team } }, spec: claimSpec({ storageClassName }) });

  test('in a claim leaves the class to the server, through later changes', async () => {
    const it = await fresh();
    await it.deploy(declare(claim('a')));
    expect(await converge(it, claim('b'))).toMatchObject({ spec: { storageClassName: 'standard' } });
  });

  test.each([
    ['still has the null', claim('b')],
    ['has dropped the line', { ...claim('b'), spec: claimSpec() }],
  ])('that an earlier version sent does not make a claim immutable, if the manifest %s', async (_, next) => {
    const it = await fresh();
    const labels = { team: 'a', [PART_OF]: applySetId({ name: 'it', namespace: it.namespace }) };
    await applyAs(it, 'trivet', { ...claim('a'), metadata: { name: 'data', labels } });
    expect(JSON.stringify((await read(it, next)).metadata.managedFields)).toContain('f:storageClassName');
    expect(await converge(it, next)).toMatchObject({ metadata: { labels: { team: 'b' } } });
  });

  const task = (labels, selector) =>
    object('Job', 'task', {
      spec: { selector, template: { metadata: { labels }, spec: podSpec({ restartPolicy: 'Never' }) } },
    });
  const pod = object('Pod', 'pod', {
    spec: podSpec({ nodeName: null, tolerations: null, volumes: null }, { volumeMounts: null }),
  });

  test.each([
    ['a Job', task(null, null), task(null, null)],
    ['a Job whose labels were an empty map', task({}), task()],
    ['a Pod', pod, pod],
  ])('or an empty map that the server filled does not make %s immutable', async (_, first, next) => {
    const it = await fresh();
    await it.deploy(declare(first));
    // As an earlier version made it, which sent the nulls.
    await client.delete(at(it, first), { gracePeriodSeconds: 0 });
    await until(async () => expect(await read(it, first)).toBeUndefined());
    const labels = { [PART_OF]: applySetId({ name: 'it', namespace: it.namespace }) };
    await applyAs(it, 'trivet', { ...first, metadata: { ...first.metadata, labels } });
    await until(async () => expect((await read(it, first)).status.startTime).toBeDefined());
    await converge(it, { ...next, metadata: { ...next.metadata, labels: { team: 'b' } } });
  });

  test('is not confused with dropping a class that was chosen', async () => {
    const it = await fresh();
    await it.deploy(() => void resource('data', claim('a', 'wait-for-consumer'), { readyWhen: 'exists' }));
    expect((await failureOf(it.deploy(declare({ ...claim('a'), spec: claimSpec() })))).code).toBe('immutable');
  });

  test('in a custom resource is left out, unless the field is nullable or free-form', async () => {
    const it = await fresh();
    const version = withSpec({
      tags: { type: 'array', items: text },
      mode: { ...text, default: 'fast' },
      labels: { type: 'object', additionalProperties: text },
      items: { type: 'array', items: { type: 'object', properties: { a: text, b: text } } },
      maybe: { ...text, nullable: true },
      values: { 'x-kubernetes-preserve-unknown-fields': true },
    });
    const nulls = { tags: null, mode: null, labels: { 'a.b/c': null }, items: [{ a: null, b: 'b' }], unknown: null };
    const kept = { maybe: null, values: { resources: null } };
    const expected = { mode: 'fast', labels: {}, items: [{ b: 'b' }], ...kept };
    await it.deploy(widgets(it, version, { ...nulls, ...kept }));
    expect((await it.get('Widget', 'it-widget')).spec).toEqual(expected);
    await it.deploy(widgets(it, version, { tags: ['a'], mode: 'slow', labels: { 'a.b/c': 'd' }, maybe: 'so' }));
    expect(actions(await it.diff(widgets(it, version, { ...nulls, ...kept }))).widget).toBe('update');
    await it.deploy(widgets(it, version, { ...nulls, ...kept }));
    expect((await it.get('Widget', 'it-widget')).spec).toEqual(expected);
  });
});

describe.concurrent('an empty placeholder', () => {
  const labelled = (manifest) => ({ ...manifest, metadata: { ...manifest.metadata, labels: { again: 'yes' } } });
  const hook = (name, caBundle) =>
    object('ValidatingWebhookConfiguration', name, {
      webhooks: [
        {
          name: 'idle.trivet.dev',
          clientConfig: { url: 'https://127.0.0.1:1', caBundle },
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
        },
      ],
    });
  const filled = btoa('filled');
  const bundle = [{ op: 'add', path: '/webhooks/0/clientConfig/caBundle', value: filled }];
  const tls = object('Secret', 'tls', { type: 'kubernetes.io/tls', stringData: { 'tls.crt': '', 'tls.key': '' } });
  const pair = { data: { 'tls.crt': filled, 'tls.key': filled } };

  test.each([
    ['a caBundle', hook('empty', ''), bundle, 'cainjector'],
    ['a caBundle of one line break', hook('break', 'Cg=='), bundle, 'cainjector'],
    ['a certificate', tls, pair, 'cert-controller'],
    ['a certificate that a script sets', tls, pair, 'kubectl-patch'],
    [
      'any text',
      object('ConfigMap', 'state', { data: { leader: '', a: 'b' } }),
      { data: { leader: 'me' } },
      'operator',
    ],
  ])('that was filled in is no drift, and is never overwritten: %s', async (_, manifest, patch, manager) => {
    const it = await fresh();
    await it.deploy(declare(manifest));
    const { metadata, ...content } = await edit(it, manifest, patch, manager);
    expect((await it.status()).resources).toMatchObject([{ drifted: false }]);
    expect((await it.diff(declare(manifest))).changed).toBe(false);
    expect(Object.values(changes(await it.deploy(declare(manifest))))).toEqual(['unchanged']);
    expect(await converge(it, labelled(manifest), { force: true })).toMatchObject(content);
  });

  test('that is filled in during the deploy is not overwritten either', async () => {
    const it = await fresh();
    await it.deploy(declare(tls));
    const gate = () =>
      resource('gate', object('Service', 'gate', { spec: { ports: [{ port: 1 }] } }), {
        readyWhen: (live) => live.metadata.labels.open,
      });
    const deploying = it.deploy(() => void resource('tls', labelled(tls), { dependsOn: [gate()] }));
    await it.waitsFor('gate', 'readyWhen');
    await edit(it, tls, pair, 'cert-controller');
    await it.patch('Service', 'gate', { metadata: { labels: { open: 'yes' } } });
    await deploying;
    expect(await read(it, tls)).toMatchObject(pair);
  });

  test('in an atomic list is kept too', async () => {
    const it = await fresh();
    const version = withSpec({
      peers: { type: 'array', items: { type: 'object', properties: { host: text, ca: text } } },
    });
    await it.deploy(widgets(it, version, { peers: [{ host: 'a', ca: '' }] }));
    await it.patch(
      'Widget',
      'it-widget',
      { spec: { peers: [{ host: 'a', ca: 'filled' }] } },
      { fieldManager: 'operator' },
    );
    for (const host of ['', 'b', 'c']) {
      await it.deploy(widgets(it, version, { peers: [{ host, ca: '' }] }));
      expect((await it.get('Widget', 'it-widget')).spec.peers).toEqual([{ host, ca: 'filled' }]);
    }
  });

  test("for an aggregated role's rules is left to Kubernetes", async () => {
    const it = await fresh();
    const clusterRoleSelectors = [{ matchLabels: { 'rbac.authorization.k8s.io/aggregate-to-view': 'true' } }];
    const role = object('ClusterRole', it.namespace, { aggregationRule: { clusterRoleSelectors }, rules: [] });
    await it.deploy(declare(role));
    await until(async () => expect((await read(it, role)).rules.length).toBeGreaterThan(0));
    expect((await it.status()).resources).toMatchObject([{ drifted: false }]);
    expect((await converge(it, labelled(role))).rules.length).toBeGreaterThan(0);
  });

  test('is not what an empty selector is', async () => {
    const it = await fresh();
    const policy = object('NetworkPolicy', 'deny', { spec: { podSelector: {} } });
    await it.deploy(declare(policy));
    await edit(it, policy, { spec: { podSelector: { matchLabels: { only: 'these' } } } }, 'some-script');
    expect((await converge(it, policy)).spec.podSelector).toEqual({});
  });

  test("is restored after a person's edit, and empties a value of our own", async () => {
    const it = await fresh();
    const flags = (debug) => object('ConfigMap', 'flags', { data: { debug } });
    await it.deploy(declare(object('ConfigMap', 'flags')));
    // The server then lists the operator as an owner of the map itself.
    await edit(it, flags(''), { data: { debug: 'theirs' } }, 'operator');
    await it.deploy(declare(flags('on')));
    expect((await converge(it, flags(''))).data).toEqual({ debug: '' });
    await edit(it, flags(''), { data: { debug: 'on' } });
    expect((await it.status()).resources).toMatchObject([{ drifted: true }]);
    expect((await converge(it, flags(''))).data).toEqual({ debug: '' });
  });
});

describe.concurrent('replicas', () => {
  const web = (replicas) => workloadOf('Deployment', 'web', { replicas });
  const target = { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 9 };

  test.each([
    ['through the scale subresource', 'keda', { subresource: 'scale' }, false],
    ['by a plain patch, beside an autoscaler', 'some-operator', {}, true],
  ])('that a program sets %s are not taken back', async (_, manager, how, hasAutoscaler) => {
    const it = await fresh();
    await it.deploy(declare(web(1)));
    if (hasAutoscaler) await applyAs(it, 'theirs', object('HorizontalPodAutoscaler', 'web', { spec: target }));
    await edit(it, web(), { spec: { replicas: 3 } }, manager, how);
    expect(await failureOf(it.deploy(declare(web(1))))).toMatchObject({
      code: 'conflict',
      fix: expect.stringContaining('An autoscaler'),
    });
    expect((await converge(it, web(undefined))).spec.replicas).toBe(3);
  });

  test('stay when an object with an autoscaler is adopted without them', async () => {
    const it = await fresh();
    await applyAs(it, 'helm', web(3));
    await applyAs(it, 'helm', object('HorizontalPodAutoscaler', 'web', { spec: target }));
    expect((await converge(it, web(undefined), { foreign: 'adopt' })).spec.replicas).toBe(3);
  });
});

describe.concurrent('a manifest that is valid by itself converges', () => {
  const svc = (...ports) => object('Service', 'web', { spec: { ports } });
  const http = { name: 'http', port: 80 };
  const renumbered = [{ op: 'replace', path: '/spec/ports/0/port', value: 8080 }];

  test('after a named port was renumbered, and only that port gives way', async () => {
    const it = await fresh();
    await it.deploy(declare(svc(http)));
    await edit(it, svc(), [...renumbered, { op: 'add', path: '/spec/ports/-', value: { name: 'debug', port: 9 } }]);
    expect((await it.diff(declare(svc(http)))).entries[0].note).toContain('spec.ports[1] ("kubectl-edit")');
    expect((await converge(it, svc(http))).spec.ports).toMatchObject([http, { name: 'debug' }]);
    expect(it.warnings()).toContain('spec.ports[1] ("kubectl-edit")');
    expect((await converge(it, svc({ name: 'other', port: 81 }))).spec.ports.map(({ port }) => port).sort()).toEqual([
      81, 9,
    ]);
  });

  test('when it is adopted with another number', async () => {
    const it = await fresh();
    await it.kubectl(['apply', '-f-'], svc({ ...http, port: 8080 }));
    expect((await converge(it, svc(http), { foreign: 'adopt' })).spec.ports).toMatchObject([http]);
  });

  test('but not over what another applier declares, without force', async () => {
    const it = await fresh();
    await it.deploy(declare(svc(http)));
    await applyAs(it, 'mesh', svc({ name: 'metrics', port: 9 }));
    const clashing = svc(http, { name: 'metrics', port: 10 });
    expect((await it.diff(declare(clashing))).entries[0].refusal).toContain('("mesh")');
    expect((await failureOf(it.deploy(declare(clashing)))).code).toBe('conflict');
    expect((await converge(it, clashing, { force: true })).spec.ports).toMatchObject(clashing.spec.ports);
  });

  const web = (container, more = {}) => workloadOf('Deployment', 'web', {}, podSpec(more, container));
  const inContainer = (field, value) => [{ op: 'add', path: `/spec/template/spec/containers/0/${field}`, value }];
  const probe = web({ livenessProbe: { httpGet: { port: 80 } } });
  const variable = web({ env: [{ name: 'A', value: 'a' }] });
  const [rolling, onDelete] = [{}, { updateStrategy: { type: 'OnDelete' } }].map((spec) =>
    workloadOf('StatefulSet', 'db', spec),
  );
  const mounting = web({}, { volumes: [{ name: 'tmp', emptyDir: {} }] });

  test.each([
    ['a probe of another type', probe, inContainer('livenessProbe', { tcpSocket: { port: 80 } }), probe],
    [
      'a variable from elsewhere',
      variable,
      inContainer('env', [{ name: 'A', valueFrom: { fieldRef: { fieldPath: 'spec.nodeName' } } }]),
      variable,
    ],
    [
      'a limit below the new request',
      web({}),
      inContainer('resources', { limits: { cpu: '1' } }),
      web({ resources: { requests: { cpu: '2' } } }),
    ],
    [
      'a mount of a dropped volume',
      mounting,
      inContainer('volumeMounts', [{ name: 'tmp', mountPath: '/tmp' }]),
      web({}),
    ],
    ["the old strategy's defaults", rolling, [], onDelete],
    ['the copy of a dropped account', web({}, { serviceAccountName: 'default' }), [], web({})],
  ])('past %s, in one rollout, and other edits stay', async (_, first, patch, next) => {
    const it = await fresh();
    const options = { wait: false };
    await it.deploy(declare(first), options);
    await edit(it, first, [...patch, ...inContainer('workingDir', '/theirs')]);
    const live = await converge(it, next, options);
    expect(live).toMatchObject(next);
    expect(live.spec.template.spec).toMatchObject({ containers: [{ workingDir: '/theirs' }] });
    expect(live.spec.template.spec.serviceAccountName).toBeUndefined();
    // The controller's note of a revision raises a Deployment's generation too, so its ReplicaSets are counted.
    const sets = await client.list({ apiVersion: 'apps/v1', kind: 'ReplicaSet', namespace: it.namespace });
    expect(sets.items.length).toBeLessThanOrEqual(3);
  });

  test('after a repair that was cut short, even if the manifest has changed since', async () => {
    const it = await fresh();
    const settings = (data) => object('ConfigMap', 'settings', { data });
    await it.deploy(declare(settings({ a: '1' })));
    await edit(it, settings(), { data: { a: '2', b: '2' } }, 'trivet');
    expect((await converge(it, settings({ a: '3' }))).data).toEqual({ a: '3' });
  });

  test('on a newer version of its CRD, which has one more default', async () => {
    // For a moment the server lists a new version, and does not serve it yet.
    let misses = 1;
    const proxy = await startProxy(cluster, (url) =>
      url.includes('/v2/namespaces/') && misses-- > 0 ? 404 : undefined,
    );
    const it = await fresh({ kubeconfig: proxy.kubeconfig });
    const [v1, v2] = [withSpec({ a: text }), withSpec({ a: text, b: { ...text, default: 'b' } })];
    const body = (version, a) => () => {
      const crd = widgetDefinition(it.group, v1);
      if (version === 'v2') {
        crd.spec.versions[0].storage = false;
        crd.spec.versions.push({ name: 'v2', served: true, storage: true, ...v2 });
      }
      resource('crd', crd);
      resource('widget', { apiVersion: `${it.group}/${version}`, kind: 'Widget', spec: { a } });
    };
    await it.deploy(body('v1', '1'));
    await it.patch('Widget', 'it-widget', { metadata: { labels: { theirs: 'yes' } } });
    const live = () =>
      client.get({ apiVersion: `${it.group}/v2`, kind: 'Widget', name: 'it-widget', namespace: it.namespace });
    for (const a of ['2', '3']) {
      expect(actions(await it.diff(body('v2', a))).widget).toBe('update');
      expect(changes(await it.deploy(body('v2', a))).widget).toBe('updated');
      expect(await live()).toMatchObject({ metadata: { labels: { theirs: 'yes' } }, spec: { a, b: 'b' } });
    }
    expect(it.log.filter((line) => /^PATCH \S+v2\S+widgets\S+ 500 /.test(line))).not.toEqual([]);
    await proxy.close();
  });
});

describe.concurrent('adopted means ours', () => {
  const settings = (data) => object('ConfigMap', 'settings', { data });

  test.each(['argocd-controller', 'some-other-deployer'])('after %s applied it server-side', async (manager) => {
    const it = await fresh();
    await applyAs(it, manager, settings({ a: '1', b: '2', c: '3' }));
    await applyAs(it, 'reloader', object('ConfigMap', 'settings', { metadata: { annotations: { seen: 'yes' } } }));
    expect((await converge(it, settings({ a: '1', b: '2' }), { foreign: 'adopt' })).data).toEqual({ a: '1', b: '2' });
    const { data, metadata } = await converge(it, settings({ a: '9' }));
    expect([data, metadata.annotations]).toEqual([{ a: '9' }, { seen: 'yes' }]);
  });

  test('but for what an applier has only added to a container', async () => {
    const it = await fresh();
    await applyAs(it, 'helm', workloadOf('Deployment', 'web'));
    const added = { name: 'main', env: [{ name: 'TRACING', value: 'on' }] };
    await applyAs(
      it,
      'injector',
      object('Deployment', 'web', { spec: { template: { spec: { containers: [added] } } } }),
    );
    const live = await converge(it, workloadOf('Deployment', 'web'), { foreign: 'adopt' });
    expect(live.spec.template.spec.containers).toMatchObject([added]);
  });

  test('and a claim keeps what cannot be taken from it', async () => {
    const it = await fresh();
    const claim = (more) => object('PersistentVolumeClaim', 'data', { spec: claimSpec(more) });
    await it.kubectl(['create', '-f-'], claim({ storageClassName: 'wait-for-consumer' }));
    const live = await converge(it, claim(), { foreign: 'adopt', wait: false });
    expect(live.spec.storageClassName).toBe('wait-for-consumer');
  });

  test('when nobody is on record for its fields', async () => {
    const it = await fresh();
    await it.kubectl(['create', '-f-'], settings({ a: '1', b: '2' }));
    await edit(it, settings(), { metadata: { managedFields: [{}] } });
    expect((await converge(it, settings({ a: '9' }), { foreign: 'adopt' })).data).toEqual({ a: '9' });
  });
});

test('of two variables with one name the later counts, unless the earlier is in use', async () => {
  const it = await fresh();
  const web = (...env) => declare(workloadOf('Deployment', 'web', {}, podSpec({}, { env })));
  const [first, other, last] = [
    { name: 'A', value: 'default' },
    { name: 'B', value: 'b' },
    { name: 'A', value: 'mine' },
  ];
  await it.deploy(web(first, other, last));
  expect((await it.get('Deployment', 'web')).spec.template.spec.containers[0].env).toEqual([other, last]);
  const error = await failureOf(it.deploy(web(first, { name: 'A', value: '$(A) and more' })));
  expect(error.message).toMatch(/duplicate entries for key \[name="A"\]/);
});

test('dropping `clusterIP: None` is an immutable change, and dropping a fixed address is none', async () => {
  const it = await fresh();
  const svc = (clusterIP) => object('Service', 'web', { spec: { clusterIP, ports: [{ port: 80 }] } });
  await it.deploy(declare(svc('None')));
  expect((await it.diff(declare(svc()))).entries).toMatchObject([
    { action: 'replace', refusal: expect.stringContaining('immutable') },
  ]);
  expect(await failureOf(it.deploy(declare(svc())))).toMatchObject({
    code: 'immutable',
    message: expect.stringContaining('spec.clusterIP'),
  });
  expect(changes(await it.deploy(declare(svc('127.96.0.77')), { replace: true }))).toEqual({ web: 'replaced' });
  expect((await converge(it, svc())).spec.clusterIP).toBe('127.96.0.77');
});
