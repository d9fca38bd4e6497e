import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { dirname, join } from 'node:path';
import { resource } from '@trivet/core';
import { configMap, persistentVolumeClaim, service, serviceAccount } from '@trivet/kinds';
import { describe, expect, test } from 'vitest';
import {
  actions,
  changes,
  claimSpec,
  failureOf,
  until,
  useCluster,
  widget,
  widgetDefinition,
  workload,
} from './support.js';
import { declare, namespaceAdmin, object, podSpec } from './writing.js';

const { cluster, client, fresh } = await useCluster();
const exists = { readyWhen: 'exists' };

/** An external that holds its dependents back until the test opens it. */
const gate = () => configMap.external('gate', { name: 'gate' });
const open = (it) => it.kubectl(['create', 'cm', 'gate']);

const appliedIn = ({ events }) => events.flatMap(({ type, id }) => (type === 'applied' ? id : []));

const role = object('Role', 'reader', { rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }] });
const binding = object('RoleBinding', 'reads', {
  roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'reader' },
  subjects: [{ kind: 'ServiceAccount', name: 'runner' }],
});

describe.concurrent('order', () => {
  test("a namespace's admin deploys a binding, a pod and a token before what they name, and none is refused", async () => {
    const owner = await fresh();
    const it = await fresh({ create: false, kubeconfig: await namespaceAdmin(cluster, client, owner.namespace) });
    const token = object('Secret', 'token', { type: 'kubernetes.io/service-account-token' });
    token.metadata.annotations = { 'kubernetes.io/service-account.name': 'runner' };
    const volumes = [{ name: 'settings', configMap: { name: 'settings' } }];
    const pod = object('Pod', 'job', { spec: podSpec({ serviceAccountName: 'runner', volumes }) });
    const all = [pod, token, binding, role, object('ConfigMap', 'settings'), object('ServiceAccount', 'runner')];
    await it.deploy(declare(...all), { namespace: owner.namespace });

    const order = appliedIn(it);
    for (const [first, then] of [
      ['reader', 'reads'],
      ['reads', 'job'],
      ['settings', 'job'],
      ['runner', 'job'],
      ['runner', 'token'],
    ]) {
      expect(order.indexOf(first), `${first} before ${then}`).toBeLessThan(order.indexOf(then));
    }
    expect(it.log.filter((line) => /^PATCH.*rolebindings.* 40[34] /.test(line))).toEqual([]);
    await until(async () => expect((await owner.get('Secret', 'token')).data?.token).toBeDefined());
  });

  test('what cannot work without an object waits for its turn, however late that is', async () => {
    const it = await fresh();
    const priority = object('PriorityClass', it.namespace, { value: 1 });
    const runtime = object('RuntimeClass', it.namespace, { handler: 'runc' });
    const spec = podSpec({
      serviceAccountName: 'runner',
      priorityClassName: it.namespace,
      runtimeClassName: it.namespace,
    });
    const body = () => {
      const late = { dependsOn: [gate()] };
      resource('pod', object('Pod', 'job', { spec }));
      resource('account', object('ServiceAccount', 'runner'), late);
      resource('priority', priority, late);
      resource('runtime', runtime, late);
    };
    expect(actions(await it.diff(body)).pod).toBe('create');
    const deploying = it.deploy(body);
    await it.waitsFor('pod', `waits for ServiceAccount ${it.namespace}/runner`);
    await open(it);
    expect(changes(await deploying).pod).toBe('created');
  });

  test('it waits for existence, not readiness', async () => {
    const it = await fresh();
    await it.deploy(() => {
      workload('web', { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'it-data' } }] });
      persistentVolumeClaim('data', { spec: claimSpec({ storageClassName: 'wait-for-consumer' }) });
    });
    expect(appliedIn(it)).toEqual(['data', 'web']);
  });

  test('it gives way to a dependency in the other direction, stated or not', async () => {
    const it = await fresh();
    const result = await it.deploy(() => {
      const claim = persistentVolumeClaim('data', { spec: claimSpec({ storageClassName: 'wait-for-consumer' }) });
      configMap('settings', { data: { volume: claim.spec.volumeName } });
      const volumes = [
        { name: 'data', persistentVolumeClaim: { claimName: 'it-data' } },
        { name: 'settings', configMap: { name: 'it-settings', optional: true } },
      ];
      workload('web', { volumes });
      resource('role', role, { dependsOn: [resource('binding', binding)] });
    });
    expect(new Set(Object.values(changes(result)))).toEqual(new Set(['created']));
  });

  test('a refusal that names nothing of the instance is final at once', async () => {
    const it = await fresh();
    const error = await failureOf(
      it.deploy(() => {
        resource('pod', object('Pod', 'job', { spec: podSpec({ serviceAccountName: 'absent' }) }));
        serviceAccount('other', {}, { dependsOn: [gate()] });
      }),
    );
    expect(error).toMatchObject({ code: 'rejected', message: expect.stringContaining('"absent" not found') });
    expect(error.fix).not.toContain('permission');
  });

  test('a quota that the deploy raises is waited for', async () => {
    const it = await fresh();
    const quota = (count) => object('ResourceQuota', 'few', { spec: { hard: { 'count/services': count } } });
    await it.deploy(declare(quota('0')));
    await until(async () => expect((await it.get('ResourceQuota', 'few')).status.used).toBeDefined());
    const body = () => {
      resource('few', quota('1'), { dependsOn: [gate()] });
      service('svc', { spec: { ports: [{ port: 80 }] } });
    };
    await expect(it.diff(body)).resolves.toMatchObject({ changed: true });
    const deploying = it.deploy(body);
    await it.waitsFor('svc', 'waits for ResourceQuota');
    await open(it);
    expect(changes(await deploying).svc).toBe('created');
  });

  test('a custom resource uses a field that the same deploy adds to its CRD', async () => {
    const it = await fresh();
    const body = (field) => () => {
      const spec = { type: 'object', properties: { [field]: { type: 'string' } } };
      resource(
        'crd',
        widgetDefinition(it.group, { schema: { openAPIV3Schema: { type: 'object', properties: { spec } } } }),
      );
      widget('widget', it.group, { spec: { [field]: 'set' } });
    };
    for (const field of ['a', 'b', 'c', 'd']) {
      await it.deploy(body(field));
      expect((await it.get('Widget', 'it-widget')).spec).toEqual({ [field]: 'set' });
    }
  });

  test("an object of a kind that the instance's RGD defines waits until the controller has installed that", async () => {
    const it = await fresh();
    const graphs = widgetDefinition('kro.run', undefined, {
      kind: 'ResourceGraphDefinition',
      plural: 'resourcegraphdefinitions',
    });
    await it.deploy(declare({ ...graphs, spec: { ...graphs.spec, scope: 'Cluster' } }), { name: 'kro' });
    const body = () => {
      widget('widget', it.group, {}, exists);
      const spec = { schema: { group: it.group, apiVersion: 'v1', kind: 'Widget' } };
      resource('graph', { apiVersion: 'kro.run/v1', kind: 'ResourceGraphDefinition', spec }, exists);
    };
    await until(async () => expect(actions(await it.diff(body))).toEqual({ widget: 'create', graph: 'create' }));
    const deploying = it.deploy(body);
    await it.waitsFor('widget', 'Widget is not served yet');
    await client.create(widgetDefinition(it.group));
    expect(changes(await deploying).widget).toBe('created');
  });

  test('the default account of a namespace can be declared, although Kubernetes makes it', async () => {
    const it = await fresh();
    await until(async () => expect(await it.names('ServiceAccount')).toEqual(['default']));
    await it.deploy(declare(object('ServiceAccount', 'default', { imagePullSecrets: [{ name: 'registry' }] })));
    expect((await it.get('ServiceAccount', 'default')).imagePullSecrets).toEqual([{ name: 'registry' }]);
  });
});

describe.concurrent('a webhook', () => {
  /** Admits and converts everything, with the API server's own certificate, which is for 127.0.0.1. Until `isUp`, it hangs up. */
  async function startWebhook(onTestFinished) {
    const read = (name) => readFileSync(join(dirname(cluster.kubeconfig), 'certs', name));
    const cert = read('apiserver.crt');
    const hook = { isUp: false, clientConfig: {} };
    const server = createServer({ cert, key: read('apiserver.key') }, async (request, response) => {
      if (!hook.isUp) return void request.destroy();
      const review = JSON.parse(Buffer.concat(await request.toArray()).toString());
      response.setHeader('content-type', 'application/json');
      const { uid, objects, desiredAPIVersion: apiVersion } = review.request;
      const converted = {
        result: { status: 'Success' },
        convertedObjects: objects?.map((each) => ({ ...each, apiVersion })),
      };
      response.end(JSON.stringify({ ...review, response: { uid, ...(objects ? converted : { allowed: true }) } }));
    });
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    onTestFinished(() => server.close().closeAllConnections());
    hook.clientConfig = { url: `https://127.0.0.1:${server.address().port}`, caBundle: cert.toString('base64') };
    return hook;
  }

  const guard = (namespace, { clientConfig }) =>
    object('ValidatingWebhookConfiguration', namespace, {
      webhooks: [
        {
          name: 'guard.trivet.dev',
          clientConfig,
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
          objectSelector: { matchLabels: { guarded: 'yes' } },
          rules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['configmaps'] }],
        },
      ],
    });
  const metadata = { labels: { guarded: 'yes' } };
  const isInForce = (it) =>
    until(() =>
      expect(
        it.kubectl(['create', '--dry-run=server', '-f-'], {
          ...object('ConfigMap', 'a'),
          metadata: { name: 'a', ...metadata },
        }),
      ).rejects.toThrow('failed calling webhook'),
    );

  test("of the instance is waited for beyond the client's retries, by name, and blocks nothing else", async ({
    onTestFinished,
  }) => {
    const it = await fresh({ retry: { attempts: 1 }, concurrency: 1 });
    const hook = await startWebhook(onTestFinished);
    await it.deploy(() => void resource('guard', guard(it.namespace, hook)));
    await isInForce(it);
    const deploying = it.deploy(() => {
      resource('guard', guard(it.namespace, hook));
      configMap('guarded', { metadata });
      workload('server', { volumes: [{ name: 'settings', configMap: { name: 'it-guarded', optional: true } }] });
    });
    await it.waitsFor('guarded', 'waits for the webhook guard.trivet.dev');
    await until(() => expect(it.events).toContainEqual(expect.objectContaining({ type: 'ready', id: 'server' })));
    hook.isUp = true;
    expect(changes(await deploying).guarded).toBe('created');
  });

  test('for conversion is waited for, also by a deploy that has to read through it before it can repair it', async ({
    onTestFinished,
  }) => {
    const it = await fresh({ retry: { attempts: 1 } });
    const hook = await startWebhook(onTestFinished);
    const body = (version, image) => () => {
      const crd = widgetDefinition(it.group);
      if (version === 'v2') {
        crd.spec.versions.push({ ...crd.spec.versions[0], name: 'v2', storage: false });
        crd.spec.conversion = {
          strategy: 'Webhook',
          webhook: { clientConfig: hook.clientConfig, conversionReviewVersions: ['v1'] },
        };
      }
      resource('crd', crd);
      resource('widget', { apiVersion: `${it.group}/${version}`, kind: 'Widget' }, exists);
      workload('server', { image });
    };
    await it.deploy(body('v1', 'web:1'));
    const stop = new AbortController();
    const stopped = failureOf(it.deploy(body('v2', 'web:1'), { signal: stop.signal }));
    await it.waitsFor('widget', `waits for the webhook Widget.${it.group}`);
    stop.abort();
    await stopped;

    const deploying = it.deploy(body('v2', 'web:2'));
    await until(() => expect(it.events).toContainEqual(expect.objectContaining({ id: 'server', change: 'updated' })));
    hook.isUp = true;
    expect((await deploying).resources).toContainEqual(
      expect.objectContaining({ object: expect.objectContaining({ apiVersion: `${it.group}/v2` }) }),
    );
  });

  test("of somebody else's fails the deploy once nothing of the instance is still starting", async ({
    onTestFinished,
  }) => {
    const it = await fresh({ retry: { attempts: 1 } });
    await client.create(guard(it.namespace, await startWebhook(onTestFinished)));
    await isInForce(it);
    const error = await failureOf(it.deploy(() => void configMap('guarded', { metadata }, exists)));
    expect(error).toMatchObject({ code: 'rejected', message: expect.stringContaining('failed calling webhook') });
  });
});

describe.concurrent('a fixed node port', () => {
  const exposed = (name, nodePort) =>
    object('Service', name, { spec: { type: 'NodePort', ports: [{ port: 80, nodePort }] } });

  test('of a renamed Service is explained by diff and deploy, and the advice works', async () => {
    const it = await fresh();
    await it.deploy(declare(exposed('old', 30010)));
    const said = /node port 30010.*this instance's old Service \S+\/old.*deploy once without/s;
    expect((await it.diff(declare(exposed('new', 30010)))).entries[0].refusal).toMatch(said);
    expect(await failureOf(it.deploy(declare(exposed('new', 30010))))).toMatchObject({
      code: 'allocated',
      message: expect.stringMatching(said),
    });
    await it.deploy(declare(exposed('new', undefined)));
    await it.deploy(declare(exposed('new', 30010)));
    expect((await it.get('Service', 'new')).spec.ports[0].nodePort).toBe(30010);
  });

  test('moves from one Service to another in one deploy, and a swap is explained', async () => {
    const it = await fresh();
    await it.deploy(declare(exposed('one', 30020)));
    await it.deploy(declare(exposed('two', 30020), exposed('one', 30021)));
    const error = await failureOf(it.deploy(declare(exposed('two', 30021), exposed('one', 30020))));
    expect(error.code).toBe('allocated');
  });
});
