import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { dirname } from 'node:path';
import { inspect, promisify } from 'node:util';
import { derive, each, external, generatedSecret, isReady, orElse, resource, secretValue, when } from '@trivet/core';
import {
  configMap,
  namespace,
  networkPolicy,
  persistentVolumeClaim,
  secret,
  service,
  statefulSet,
} from '@trivet/kinds';
import { findTool } from '@trivet/testing';
import { describe, expect, test } from 'vitest';
import { applySetId } from '../src/identity.js';
import { step } from '../src/index.js';
import {
  actions,
  app,
  changes,
  claimSpec,
  failureOf,
  task,
  until,
  useCluster,
  widget,
  widgetDefinition,
  workload,
} from './support.js';

const { cluster, client, fresh } = await useCluster();
const settings = (data) => () => void configMap('settings', { data });
const address = (id = 'svc') => service(id, { spec: { selector: { app: 'web' }, ports: [{ port: 80 }] } });

describe.concurrent('deploy', () => {
  test('resolves live values, returns the status, and is deleted from the record alone', async () => {
    const it = await fresh();
    const result = await it.deploy(() => {
      const web = workload('web', { replicas: 2 });
      configMap('clients', { data: { url: `http://${address().spec.clusterIP}` } });
      return { ready: isReady(web), replicas: web.status.readyReplicas };
    });
    expect(result).toMatchObject({ revision: 1, status: { ready: true, replicas: 2 } });
    expect(changes(result)).toEqual({ web: 'created', svc: 'created', clients: 'created' });
    const { spec } = await it.get('Service', 'it-svc');
    expect((await it.get('ConfigMap', 'it-clients')).data.url).toBe(`http://${spec.clusterIP}`);
    expect(await it.status()).toMatchObject({ health: 'healthy', status: { replicas: 2 }, phase: 'deployed' });
    expect(await it.direct.list({ namespace: it.namespace })).toMatchObject([{ name: 'it', kind: 'App', revision: 1 }]);

    const order = (await it.remove()).deleted.map(({ id }) => id);
    expect(order.indexOf('clients')).toBeLessThan(order.indexOf('svc'));
    expect(await it.remains()).toEqual([]);
    expect(await it.remove()).toMatchObject({ found: false });
    expect(await failureOf(it.status())).toMatchObject({ code: 'not-found' });
  });

  test('the record is an ApplySet parent that kubectl recognises and leaves alone', async () => {
    const it = await fresh();
    await it.deploy(settings({ a: '1' }));
    const { metadata } = await it.get('Secret', 'trivet.it');
    expect(metadata.annotations['applyset.kubernetes.io/contains-group-kinds']).toBe('ConfigMap');
    const members = await it.kubectl([
      'get',
      'cm',
      '-o=name',
      `-l=applyset.kubernetes.io/part-of=${metadata.labels['applyset.kubernetes.io/id']}`,
    ]);
    expect(members).toBe('configmap/it-settings\n');

    const env = { KUBECONFIG: cluster.kubeconfig, KUBECACHEDIR: dirname(cluster.kubeconfig), KUBECTL_APPLYSET: 'true' };
    const kubectl = await findTool('kubectl');
    const applyAs = (parent) => {
      const run = promisify(execFile)(
        kubectl,
        ['apply', '-n', it.namespace, '--prune', `--applyset=${parent}`, '-f-'],
        { env },
      );
      run.child.stdin.end(JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'other' } }));
      return run;
    };
    await expect(applyAs('trivet.it')).rejects.toThrow('managed by tooling "trivet"');
    await applyAs('trivet.other');
    const theirs = (await it.get('Secret', 'trivet.other')).metadata.labels['applyset.kubernetes.io/id'];
    expect(applySetId({ name: 'other', namespace: it.namespace })).toBe(theirs);
  });

  test('an unchanged redeploy writes nothing but the lock, and makes no revision', async () => {
    const it = await fresh();
    const body = () => {
      workload('web');
      for (let index = 0; index < 20; index++) configMap(`c${index}`, { data: { index: `${index}` } });
    };
    await it.deploy(body);
    it.log.length = 0;
    const again = await it.deploy(body);
    expect([again.revision, ...new Set(Object.values(changes(again)))]).toEqual([1, 'unchanged']);
    expect(it.log.filter((line) => !/^GET|leases/.test(line))).toEqual([]);
    expect(it.log.filter((line) => line.includes('configmaps'))).toHaveLength(1);
  });

  test('repairs an edit, a removed field, a removed label and a deletion', async () => {
    const it = await fresh();
    const body = () => {
      workload('web', { replicas: 1 });
      for (const id of ['edited', 'emptied', 'unlabelled', 'deleted', 'annotated']) configMap(id, { data: { a: '1' } });
    };
    await it.deploy(body);
    await it.kubectl(['scale', 'deployment/it-web', '--replicas=2']);
    await it.patch('ConfigMap', 'it-edited', { data: { a: '2' } });
    await it.patch('ConfigMap', 'it-emptied', { data: null });
    await it.patch('ConfigMap', 'it-unlabelled', { metadata: { labels: null } });
    await it.patch('ConfigMap', 'it-annotated', { metadata: { annotations: { note: 'mine' } } });
    await it.kubectl(['delete', 'cm', 'it-deleted']);
    const drifted = ['web', 'edited', 'emptied', 'unlabelled'];
    expect((await it.status()).resources.filter((each) => each.drifted).map(({ id }) => id)).toEqual(drifted);
    expect((await it.diff(body)).entries.filter(({ drift }) => drift).map(({ id }) => id)).toEqual([
      ...drifted,
      'deleted',
    ]);

    expect(changes(await it.deploy(body))).toEqual({
      ...Object.fromEntries(drifted.map((id) => [id, 'updated'])),
      deleted: 'created',
      annotated: 'unchanged',
    });
    expect((await it.get('Deployment', 'it-web')).spec.replicas).toBe(1);
    for (const name of await it.names('ConfigMap')) expect((await it.get('ConfigMap', name)).data).toEqual({ a: '1' });
    expect((await it.diff(body)).changed).toBe(false);
  });

  test('the server gets exactly what was written', async () => {
    const it = await fresh();
    const ingress = [{ from: [{ podSelector: { matchLabels: { a: 'b' } } }] }];
    const schema = {
      openAPIV3Schema: { type: 'object', properties: { size: { type: 'string', enum: ['s', 'm'], default: 's' } } },
    };
    const data = { odd: 'a\u007f\u0080\u0085 \u2028 \ufeff\uffff😀\0', text: '${schema.spec.x} $(A) {{ .B }}' };
    await it.deploy(() => {
      networkPolicy('policy', { spec: { podSelector: {}, ingress } });
      resource('crd', widgetDefinition(it.group, { schema }));
      configMap('odd', { data });
    });
    expect((await it.get('NetworkPolicy', 'it-policy')).spec.ingress).toEqual(ingress);
    expect((await it.get('CustomResourceDefinition', `widgets.${it.group}`)).spec.versions[0].schema).toEqual(schema);
    expect((await it.get('ConfigMap', 'it-odd')).data).toEqual(data);
  });

  test('a spec string that looks like a token stays text', async () => {
    const it = await fresh();
    let token = '';
    await it.deploy(() => {
      const text = `${address().spec.clusterIP}`;
      token ||= text;
      configMap('real', { data: { text } });
    });
    await it.deploy((_, self) => void configMap('copy', { data: { text: self.annotations.text } }), {
      annotations: { text: token },
    });
    expect((await it.get('ConfigMap', 'it-copy')).data.text).toBe(token);
  });

  test('bad input is refused before anything is written', async () => {
    const it = await fresh();
    const withGood = (body) => () => {
      configMap('good', {});
      body();
    };
    for (const [body, code, options] of [
      [() => configMap('bad', { metadata: { name: 'Not_Legal' } }), 'invalid-name'],
      [() => resource('bad', { apiVersion: 'apps/v1', kind: 'Deplyment' }), 'unknown-kind'],
      [() => widget('bad', 'absent.trivet.dev'), 'unknown-kind'],
      [() => resource('bad', { apiVersion: 'v1', kind: 'Service' }, { namespaced: false }), 'wrong-scope'],
      [() => {}, 'invalid-name', { name: 'a.b' }],
      [() => {}, 'invalid-option', { atomic: true, wait: false }],
      [() => {}, 'missing-namespace', { namespace: 'absent' }],
    ]) {
      expect(await failureOf(it.deploy(withGood(body), options))).toMatchObject({ code });
    }
    expect(await it.remains()).toEqual([]);
  });

  test('a name in use by another composition is refused, as it would prune everything', async () => {
    const it = await fresh();
    await it.deploy(settings({}));
    const error = await failureOf(
      it.direct.deploy(
        app(() => {}, 'Other'),
        { name: 'it', namespace: it.namespace },
      ),
    );
    expect(error.message).toContain('is an instance of App, not of Other');
    const delegated = { name: 'it', namespace: it.namespace, foreign: 'adopt', statusFrom: 'other' };
    const other = app(() => void configMap('other', {}), 'Other');
    expect((await failureOf(it.direct.deploy(other, delegated))).message).toContain('the same --via');
    expect(await it.names('ConfigMap')).toEqual(['it-settings']);
  });

  test('creates the namespace on request, and shows server warnings', async () => {
    const it = await fresh({ create: false });
    await it.deploy(() => void resource('old', { apiVersion: 'v1', kind: 'Endpoints' }), { createNamespace: true });
    expect(it.warnings()).toMatch(/Endpoints is deprecated/);
  });

  test('resources may come from a live list, under a live condition', async () => {
    const it = await fresh();
    const body = () => {
      const source = configMap.external('source', { name: 'source' });
      const names = derive(source.data, (data) => Object.keys(data));
      each('copy', names, (name) => configMap('of', { data: { name } }));
      when(
        derive(names, (all) => all.length > 1),
        () => configMap('many', {}),
      );
    };
    const deploying = it.deploy(body);
    await it.waitsFor('source', 'was not found');
    await it.kubectl(['create', 'cm', 'source', '--from-literal=a=1', '--from-literal=b=2']);
    await deploying;
    expect(await it.names('ConfigMap')).toEqual(['it-copy-a-of', 'it-copy-b-of', 'it-many', 'source']);
    await it.patch('ConfigMap', 'source', { data: { a: null } });
    await it.deploy(body);
    await it.remove();
    expect(await it.remains()).toEqual(['source']);
  });

  test('a labelled list is read', async () => {
    const it = await fresh();
    await client.create({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'one', namespace: it.namespace, labels: { team: 'a' } },
    });
    const body = () => ({
      names: derive(external('all', { apiVersion: 'v1', kind: 'ConfigMap', labels: { team: 'a' } }), (all) =>
        all.map((one) => one.metadata.name),
      ),
    });
    expect((await it.deploy(body)).status).toEqual({ names: ['one'] });
  });
});

describe.concurrent('waiting', () => {
  test('a new custom resource holds its dependents until its controller has answered', async () => {
    const it = await fresh();
    const deploying = it.deploy(() => {
      resource('crd', widgetDefinition(it.group));
      configMap('reader', { data: { url: widget('widget', it.group).status.url } });
    });
    await it.waitsFor('widget', 'Ready=True');
    await it.patch(
      'Widget',
      'it-widget',
      { status: { conditions: [{ type: 'Ready', status: 'True' }] } },
      { subresource: 'status' },
    );
    await it.waitsFor('reader', 'has no status.url');
    expect(await it.names('ConfigMap')).toEqual([]);
    await it.patch('Widget', 'it-widget', { status: { url: 'there' } }, { subresource: 'status' });
    await deploying;
    expect((await it.get('ConfigMap', 'it-reader')).data).toEqual({ url: 'there' });
  });

  test('a kind with no status, and an OCI HelmRepository, are ready once they exist', async () => {
    const it = await fresh();
    const schema = { openAPIV3Schema: { type: 'object', properties: { size: { type: 'string' } } } };
    await it.deploy(() => {
      resource('crd', widgetDefinition(it.group, { schema }));
      widget('widget', it.group);
      resource(
        'flux',
        widgetDefinition('source.toolkit.fluxcd.io', undefined, { kind: 'HelmRepository', plural: 'helmrepositories' }),
      );
      resource('repo', { apiVersion: 'source.toolkit.fluxcd.io/v1', kind: 'HelmRepository', spec: { type: 'oci' } });
    });
    expect((await it.status()).health).toBe('healthy');
  });

  test('a claim that waits for its consumer causes no deadlock', async () => {
    const it = await fresh();
    await it.deploy(() => {
      const claim = persistentVolumeClaim('data', { spec: claimSpec({ storageClassName: 'wait-for-consumer' }) });
      workload('web', { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: claim.metadata.name } }] });
    });
    expect((await it.get('PersistentVolumeClaim', 'it-data')).status.phase).toBe('Bound');
  });

  test.each([
    ['crashing', /pod it-web-\S+: container main: CrashLoopBackOff.*exited with code 1.*BackOff: Back-off restarting/s],
    ['unpullable', /pod it-web-\S+: container main: ImagePullBackOff.*Failed to pull image/s],
  ])(
    'an update to a %s image fails with the pod and its reason, and the next one repairs it',
    async (word, message) => {
      const it = await fresh();
      await it.deploy(() => void workload('web'));
      const error = await failureOf(it.deploy(() => void workload('web', { image: `simulated.invalid/${word}` })));
      expect(error).toMatchObject({ code: 'failed', id: 'web', message: expect.stringMatching(message) });
      expect(await it.status()).toMatchObject({ health: 'failed', resources: [{ state: 'failed' }] });
      // Slow enough for the old pod, still broken, to be looked at.
      await it.deploy(() => void workload('web', { image: 'simulated.invalid/slow:2000' }));
      expect(await it.history()).toEqual(['1 deployed', '2 failed', '3 deployed']);
    },
  );

  test("a StatefulSet's crashing pod fails the deploy", async () => {
    const it = await fresh();
    const labels = { app: 'db' };
    const template = {
      metadata: { labels },
      spec: { containers: [{ name: 'db', image: 'simulated.invalid/crashing' }] },
    };
    const error = await failureOf(
      it.deploy(() => void statefulSet('db', { spec: { selector: { matchLabels: labels }, template } })),
    );
    expect(error.message).toMatch(/pod it-db-0: .*CrashLoopBackOff/);
  });

  test('a stalled rollout fails, naming the pod', async () => {
    const it = await fresh();
    await it.deploy(() => void workload('web'));
    const error = await failureOf(
      it.deploy(() => void workload('web', { image: 'simulated.invalid/unready', progressDeadlineSeconds: 1 })),
    );
    expect(error.message).toMatch(/ProgressDeadlineExceeded.*pod it-web-\S+: is Running, not ready/s);
  });

  test('going back from a stalled rollout is not failed by the condition that it left behind', async () => {
    const it = await fresh();
    const body = (image) => () => void workload('web', { image, progressDeadlineSeconds: image === 'web:1' ? 600 : 1 });
    await it.deploy(body('web:1'));
    const error = await failureOf(it.deploy(body('simulated.invalid/unready'), { atomic: true }));
    expect(error.message).toMatch(/ProgressDeadlineExceeded.*Restored revision 1/s);
  });

  test('a failed Job fails at once with its reason, and holds back what depends on it', async () => {
    const it = await fresh();
    const error = await failureOf(
      it.deploy(
        () => void configMap('after', {}, { dependsOn: [task('migrate', { image: 'simulated.invalid/crashing' })] }),
      ),
    );
    expect(error.message).toMatch(/Job .*it-migrate failed: .*BackoffLimitExceeded.*exited with code 1/s);
    expect(await it.names('ConfigMap')).toEqual([]);
  });

  test('Warning events stream during the wait, and a timeout lists what each resource waits for', async () => {
    const it = await fresh();
    const body = () => {
      const claim = persistentVolumeClaim('data', { spec: claimSpec({ storageClassName: 'absent' }) });
      configMap('after', {}, { dependsOn: [claim] });
    };
    const stop = new AbortController();
    const deploying = failureOf(it.deploy(body, { signal: stop.signal }));
    await until(() => expect(it.warnings()).toMatch(/ProvisioningFailed.*absent/));
    stop.abort(new Error('enough'));
    expect((await deploying).message).toBe('enough');
    expect(await it.names('Lease')).toEqual([]);
    await until(async () => {
      const error = await failureOf(it.deploy(body, { timeoutMs: 1500 }));
      expect(error).toMatchObject({
        code: 'timeout',
        message: expect.stringMatching(/data: is not bound.*\n {2}after: waits for data/),
      });
    });
  });

  test('without waiting, values that others need are still waited for', async () => {
    const it = await fresh();
    const body = () => {
      workload('never', { image: 'simulated.invalid/unready' });
      const web = workload('web', { image: 'simulated.invalid/slow:300' });
      configMap('reader', { data: { ready: `${web.status.readyReplicas}` } });
    };
    await it.deploy(body, { wait: false });
    expect((await it.get('ConfigMap', 'it-reader')).data).toEqual({ ready: '1' });
    expect((await it.status()).health).toBe('degraded');
  });

  test('custom readiness shows as last recorded, and statusFrom follows the live object', async () => {
    const it = await fresh();
    const deploying = it.deploy(
      () => {
        resource('crd', widgetDefinition(it.group));
        widget('widget', it.group, {}, { readyWhen: (live) => live.status.up });
      },
      { statusFrom: 'widget' },
    );
    await it.waitsFor('widget', 'readyWhen');
    await it.patch(
      'Widget',
      'it-widget',
      { status: { up: true, state: 'ACTIVE', conditions: [] } },
      { subresource: 'status' },
    );
    expect((await deploying).status).toEqual({ up: true });
    await it.patch('Widget', 'it-widget', { status: { up: false } }, { subresource: 'status' });
    expect(await it.status()).toMatchObject({
      status: { up: false },
      resources: [{}, { state: 'ready', reason: 'as last recorded' }],
    });
  });

  test('a finished Job that its TTL removed runs again only when it changes', async () => {
    const it = await fresh();
    const body = (image) => () => ({ done: task('once', { image, ttlSecondsAfterFinished: 0 }).status.succeeded });
    await it.deploy(body('task:1'));
    await until(async () => expect(await it.names('Job')).toEqual([]));
    expect((await it.diff(body('task:1'))).changed).toBe(false);
    expect(await it.deploy(body('task:1'))).toMatchObject({
      status: { done: 1 },
      resources: [{ change: 'unchanged' }],
    });
    expect((await it.status()).health).toBe('healthy');
    expect(changes(await it.deploy(body('task:2')))).toEqual({ once: 'created' });
  });
});

describe.concurrent('steps', () => {
  test('run on deploy with resolved inputs, and never on diff or rollback', async () => {
    const it = await fresh();
    const calls = [];
    const body = (suffix) => () => {
      const result = step('register', { ip: address().spec.clusterIP }, async ({ ip }) => ({
        host: `${calls.push(ip)}${suffix}`,
      }));
      configMap('clients', { data: { host: result.host, port: orElse(result.port, '80') } });
    };
    expect(actions(await it.diff(body('a')))).toEqual({ svc: 'create', register: 'run', clients: 'create' });
    await it.deploy(body('a'));
    await it.deploy(body('b'));
    await it.rollback();
    expect(calls).toEqual(Array(2).fill((await it.get('Service', 'it-svc')).spec.clusterIP));
    expect((await it.get('ConfigMap', 'it-clients')).data).toEqual({ host: '1a', port: '80' });
  });

  test('one that throws fails the deploy, and one that hangs does not outlast the timeout', async () => {
    const it = await fresh();
    const failing = await failureOf(it.deploy(() => void step('bad', {}, () => Promise.reject(new Error('no route')))));
    expect(failing).toMatchObject({
      code: 'step-failed',
      id: 'bad',
      source: { file: expect.stringContaining('deploy.cluster') },
    });
    const hanging = await failureOf(
      it.deploy(() => void step('slow', {}, () => new Promise(() => {})), { timeoutMs: 1000 }),
    );
    expect(hanging.code).toBe('timeout');
  });
});

describe.concurrent('history', () => {
  test('rollback restores objects, fields and status, and prunes what came later', async () => {
    const it = await fresh();
    await it.deploy(() => {
      configMap('settings', { data: { a: '1' } });
      configMap('old', {});
      return { version: 1 };
    });
    await it.deploy(() => {
      configMap('settings', { data: { a: '2', b: '2' } });
      configMap('new', {});
      return { version: 2 };
    });
    expect(await it.rollback()).toMatchObject({ revision: 3, status: { version: 1 }, pruned: [{ id: 'new' }] });
    expect(await it.names('ConfigMap')).toEqual(['it-old', 'it-settings']);
    expect((await it.get('ConfigMap', 'it-settings')).data).toEqual({ a: '1' });
    expect((await it.rollback({ revision: 2 })).status).toEqual({ version: 2 });
    expect((await failureOf(it.rollback({ revision: 9 }))).message).toContain('Its good revisions: 1, 2, 3, 4.');
  });

  test('an atomic deploy restores the last good revision, or removes a first one', async () => {
    const it = await fresh();
    const body = (image) => () => {
      configMap(image.replace(/\W/g, '-'), {});
      workload('web', { image });
    };
    const broken = () => failureOf(it.deploy(body('simulated.invalid/crashing'), { atomic: true }));
    expect((await broken()).message).toContain('what was created has been removed');
    expect(await it.remains()).toEqual([]);
    await it.deploy(body('web:1'));
    expect((await broken()).message).toMatch(/CrashLoopBackOff.*Restored revision 1/s);
    expect(await it.names('ConfigMap')).toEqual(['it-web-1']);
    expect((await it.get('Deployment', 'it-web')).spec.template.spec.containers[0].image).toBe('web:1');
    expect([await it.history(), (await it.status()).health]).toEqual([
      ['1 deployed', '2 failed', '3 deployed'],
      'healthy',
    ]);
  });

  test('an atomic deploy never removes what an earlier, failed one left running', async () => {
    const it = await fresh();
    const body =
      (...ids) =>
      () =>
        void task('bad', { image: 'simulated.invalid/crashing' }, { dependsOn: ids.map((id) => configMap(id, {})) });
    await failureOf(it.deploy(body('old', 'both')));
    await failureOf(it.deploy(body('both', 'new'), { atomic: true }));
    expect(await it.names('ConfigMap')).toEqual(['it-both', 'it-old']);
  });

  test('ten revisions are kept, and failures never push out the last good one', async () => {
    const it = await fresh();
    for (let version = 1; version <= 12; version++) await it.deploy(settings({ version: `${version}` }));
    expect(await it.history()).toHaveLength(10);
    expect(await it.names('Secret')).toHaveLength(11);
    for (const key of ['a b', 'c d', 'e f']) await failureOf(it.deploy(settings({ [key]: '' }), { historyLimit: 2 }));
    expect(await it.history()).toEqual(['12 deployed', '14 failed', '15 failed']);
    await it.rollback({ historyLimit: 2 });
    expect(await it.names('Secret')).toEqual(['trivet.it', 'trivet.it.v16.0']);
  });

  test('a revision too large for one Secret is split', async () => {
    const it = await fresh();
    const blobs = [0, 1, 2].map(() => randomBytes(500_000).toString('base64'));
    await it.deploy(() => void blobs.map((blob, index) => configMap(`c${index}`, { data: { blob } })));
    expect(await it.names('Secret')).toEqual(['trivet.it', 'trivet.it.v1.0', 'trivet.it.v1.1']);
    await it.deploy(() => {});
    await it.rollback();
    expect((await it.get('ConfigMap', 'it-c2')).data.blob).toBe(blobs[2]);
  });

  test('a record from a newer format is refused by every operation, and stays as it is', async () => {
    const it = await fresh();
    await it.deploy(settings({}));
    const { metadata } = await it.patch('Secret', 'trivet.it', {
      metadata: { annotations: { 'trivet.dev/format': '2' } },
    });
    for (const operation of [() => it.deploy(() => {}), () => it.diff(() => {}), it.rollback, it.remove, it.status]) {
      expect(await failureOf(operation())).toMatchObject({ code: 'newer-record' });
    }
    expect((await it.get('Secret', 'trivet.it')).metadata.resourceVersion).toBe(metadata.resourceVersion);
    expect(await it.direct.list({ namespace: it.namespace })).toMatchObject([{ phase: 'unreadable' }]);
  });
});

describe.concurrent('diff', () => {
  test('works before the namespace and the CRD exist, and writes nothing', async () => {
    const it = await fresh({ create: false });
    const plan = await it.diff(() => {
      namespace('home', { metadata: { name: it.namespace } });
      resource('crd', widgetDefinition(it.group));
      const { status } = widget('widget', it.group);
      configMap('reader', { data: { url: status.url, plain: 'text' } });
      each('copy', status.list, (item) => configMap('of', { data: { item } }));
    });
    expect(actions(plan)).toEqual({
      home: 'create',
      crd: 'create',
      widget: 'create',
      reader: 'create',
      'copy/*/of': 'unknown',
    });
    expect(plan.entries[3].after.data).toEqual({ url: '(known after deploy)', plain: 'text' });
    expect(await it.get('Namespace', it.namespace)).toBeUndefined();
  });

  test('tells updates, replacements and prunes apart, and what an update makes unknown', async () => {
    const it = await fresh();
    const body = (version) => () => {
      const web = workload('web', { replicas: version });
      task('task', { image: `task:${version}` });
      configMap('steady', { data: { ip: address().spec.clusterIP, uid: web.metadata.uid } });
      configMap('volatile', { data: { ready: `${web.status.readyReplicas}` } });
      if (version === 1) configMap('old', {});
    };
    await it.deploy(body(1));
    expect((await it.diff(body(1))).changed).toBe(false);
    const plan = await it.diff(body(2));
    expect(actions(plan)).toEqual({
      web: 'update',
      task: 'replace',
      svc: 'unchanged',
      steady: 'unchanged',
      volatile: 'update',
      old: 'prune',
    });
    expect(plan.entries[0].fields).toEqual(['spec.replicas']);
    expect(plan.entries[1]).toMatchObject({
      fields: ['spec.template.spec.containers[0].image'],
      refusal: expect.stringContaining('--replace'),
    });
    expect(plan.entries[4].after.data).toEqual({ ready: '(known after deploy)' });
  });

  test('does not hold against an object what the same deploy will first put right', async () => {
    const it = await fresh();
    const body = (field) => () => {
      const schema = { openAPIV3Schema: { type: 'object', properties: { [field]: { type: 'string' } } } };
      resource('crd', widgetDefinition(it.group, { schema }));
      widget('widget', it.group, { [field]: 'set' });
      if (field === 'old') return;
      const serviceAccountName = resource('account', { apiVersion: 'v1', kind: 'ServiceAccount' }).metadata.name;
      resource('pod', {
        apiVersion: 'v1',
        kind: 'Pod',
        spec: { serviceAccountName, containers: [{ name: 'a', image: 'a' }] },
      });
    };
    await it.deploy(body('old'));
    const plan = await it.diff(body('new'));
    expect(actions(plan)).toEqual({ crd: 'update', widget: 'update', account: 'create', pod: 'create' });
    expect(plan.entries[1].fields).toEqual(['old', 'new']);
  });

  test("fails with the server's reason", async () => {
    const it = await fresh();
    const invalid = () => void workload('web', { replicas: -1 });
    const reason = /spec.replicas: Invalid value: -1/;
    expect((await failureOf(it.diff(invalid))).message).toMatch(reason);
    await it.deploy(() => void workload('web'));
    expect((await failureOf(it.diff(invalid, { replace: true }))).message).toMatch(reason);
  });
});

describe.concurrent('secrets', () => {
  test('no value is in any diff, error, event, annotation, log or history', async () => {
    const it = await fresh();
    const values = ['first-hunter2', 'second-hunter2', 'third hunter2!'];
    const body =
      (value, { leak = false, plain = false } = {}) =>
      () => {
        const password = secretValue(secret('login', { stringData: { password: value } }), 'password');
        const url = derive(password, (text) => `db://${text.toUpperCase()}`);
        task('task', { env: [{ name: 'URL', value: plain ? 'none' : url }] });
        configMap('copy', { metadata: { labels: leak ? { password } : {} }, data: plain ? {} : { url } });
      };
    const seen = [await it.diff(body(values[0])), await it.deploy(body(values[0]))];
    const changed = await it.diff(body(values[1]));
    expect(changed.entries[0]).toMatchObject({
      before: { data: { password: '*** (before)' } },
      after: { data: { password: '*** (after)' } },
    });
    seen.push(changed, await it.diff(body(values[1], { plain: true })), await it.diff(() => {}));
    const errors = [
      await failureOf(it.deploy(body(values[1]))),
      await failureOf(it.deploy(body(values[2], { leak: true }), { replace: true })),
      await failureOf(
        it.deploy(() => void resource('login', { apiVersion: 'v1', kind: 'Secret', stringData: { pin: 73519046 } })),
      ),
      await failureOf(
        it.diff(() => void resource('login', { apiVersion: 'v1', kind: 'Secret', stringData: { pin: 73519046 } })),
      ),
    ];
    expect(errors.map(({ code }) => code)).toEqual(['immutable', 'rejected', 'rejected', 'rejected']);
    seen.push(await it.status(), await it.direct.history({ name: 'it', namespace: it.namespace }), it.events, it.log);
    seen.push(
      (await client.list({ apiVersion: 'v1', kind: 'Secret', namespace: it.namespace })).items.map(
        ({ metadata }) => metadata,
      ),
    );
    const text = inspect([seen, errors], { depth: null, maxArrayLength: null, maxStringLength: null });
    for (const form of ['hunter2', 'HUNTER2', '73519046', ...values.map((value) => btoa(value))])
      expect(text).not.toContain(form);
  });

  test('a generated Secret keeps its value, and a dropped key goes', async () => {
    const it = await fresh();
    const body = (stringData) => () => void generatedSecret('login', { keys: ['password'], stringData });
    await it.deploy(body({ user: 'me' }));
    const { password } = (await it.get('Secret', 'it-login')).data;
    expect((await it.diff(body({ user: 'me' }))).changed).toBe(false);
    await it.deploy(body(undefined));
    expect((await it.get('Secret', 'it-login')).data).toEqual({ password });
  });
});

test('more objects than a record can hold are refused before anything is written', async () => {
  const it = await fresh();
  const error = await failureOf(
    it.deploy(() => void Array.from({ length: 12_001 }, (_, index) => configMap(`c${index}`, {}))),
  );
  expect(error).toMatchObject({ code: 'too-large', message: expect.stringContaining('12000 objects') });
  expect(await it.remains()).toEqual([]);
});

describe.concurrent('permissions', () => {
  test('namespace-only rights without watch are enough for everything', async () => {
    const owner = await fresh();
    const verbs = ['get', 'list', 'create', 'update', 'patch', 'delete'];
    const rules = [
      { apiGroups: ['', 'apps', 'coordination.k8s.io'], resources: ['secrets', 'leases', 'deployments'], verbs },
    ];
    const { kubeconfig } = await cluster.createUser({ namespace: owner.namespace, rules });
    const it = await fresh({ create: false, kubeconfig, pollIntervalMs: 100 });
    const options = { namespace: owner.namespace };
    const body = (delay) => () => void workload('web', { image: `simulated.invalid/slow:${delay}` });
    await it.deploy(body(1000), options);
    expect(it.log.join('\n')).toContain('polling');
    expect((await it.diff(body(1), options)).changed).toBe(true);
    await it.deploy(body(1), options);
    await it.rollback(options);
    expect(await failureOf(it.deploy(settings({}), options))).toMatchObject({
      code: 'forbidden',
      message: expect.stringContaining('forbidden'),
    });
    await it.remove(options);
    expect(await owner.remains()).toEqual([]);
  });
});
