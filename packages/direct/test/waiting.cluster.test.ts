import { orElse, resource } from '@trivet/core';
import { configMap, persistentVolumeClaim, statefulSet } from '@trivet/kinds';
import { describe, expect, test } from 'vitest';
import { step } from '../src/index.js';
import {
  actions,
  address,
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

const { fresh } = await useCluster();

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

  describe('a timeout gives the cause and the way out', () => {
    const timesOutSaying = (it, body, message) =>
      until(async () =>
        expect(await failureOf(it.deploy(body, { timeoutMs: 1500 }))).toMatchObject({
          code: 'timeout',
          message: expect.stringMatching(message),
        }),
      );

    test('for a paused Deployment', async () => {
      const it = await fresh();
      await timesOutSaying(it, () => void workload('web', { paused: true }), /web: .*is paused.*rollout resume/);
    });

    test('for a claim that only a CronJob uses', async () => {
      const it = await fresh();
      const body = (options) => () =>
        void persistentVolumeClaim('data', { spec: claimSpec({ storageClassName: 'wait-for-consumer' }) }, options);
      await timesOutSaying(it, body({}), /data: .*once a pod uses it.*CronJob.*readyWhen: 'exists'/);
      await it.deploy(body({ readyWhen: 'exists' }));
    });

    test.each([
      ['the condition', { conditions: [{ type: 'Ready', status: 'True', observedGeneration: 1 }] }],
      ['the status', { observedGeneration: 1, conditions: [{ type: 'Ready', status: 'True' }] }],
    ])('for a Ready=True where %s is of an earlier generation', async (_, status) => {
      const it = await fresh();
      const body = (size) => () => {
        resource('crd', widgetDefinition(it.group));
        widget('widget', it.group, { spec: { size } });
      };
      await it.deploy(body(1), { wait: false });
      await it.patch('Widget', 'it-widget', { status }, { subresource: 'status' });
      await timesOutSaying(it, body(2), /widget: .*is about generation 1, not 2.*controller runs/);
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
      source: { file: expect.stringContaining('waiting.cluster') },
    });
    const hanging = await failureOf(
      it.deploy(() => void step('slow', {}, () => new Promise(() => {})), { timeoutMs: 1000 }),
    );
    expect(hanging.code).toBe('timeout');
  });
});
