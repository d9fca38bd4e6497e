// TRIVET_FAULT_SEEDS sets how many seeds run, and TRIVET_KILL_EVERY=1 kills at every request instead of at some.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { render } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { describe, expect, test } from 'vitest';
import { Database } from './faults/database.js';
import { startProxy, startRelay } from './faults/proxy.js';
import { Shop } from './faults/shop.js';
import { failureOf, until, useCluster, workload } from './support.js';

const { cluster, fresh } = await useCluster();
const SEEDS = Number(process.env.TRIVET_FAULT_SEEDS ?? 5);
const KILL_EVERY = Number(process.env.TRIVET_KILL_EVERY ?? 6);

const deploy = (it, version) =>
  it.direct.deploy(Shop, { name: 'it', namespace: it.namespace, replace: true, spec: { version } });

async function expectVersion(it, version) {
  expect(await it.names('ConfigMap')).toEqual(['it-frozen', `it-late-v${version}-map`, `it-only-${version}`]);
  expect((await it.get('ConfigMap', 'it-frozen')).data.version).toBe(`${version}`);
  const { password } = (await it.get('Secret', 'it-login')).data;
  expect((await it.get('ConfigMap', `it-only-${version}`)).data.password).toBe(atob(password));
  expect((await it.get('Deployment', 'it-web')).spec.template.spec.containers[0].image).toBe(`web:${version}`);
  expect(await it.status()).toMatchObject({
    health: 'healthy',
    status: { version, ready: 1 },
    resources: { length: 6 },
  });
  expect(await it.names('Lease')).toEqual([]);
  return password;
}

function random(seed) {
  let state = seed * 7919;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

describe.concurrent('with a third of all requests failing', () => {
  test.each(Array.from({ length: SEEDS }, (_, seed) => seed + 1))(
    'seed %i: deploy, update, rollback and delete each succeed at once',
    async (seed) => {
      const [next, injected] = [random(seed), []];
      const proxy = await startProxy(cluster, (url) => {
        const isWatch = url.includes('watch=true');
        const faults = isWatch
          ? ['cut-watch', 'cut-watch', 'expire-watch', 503]
          : ['drop-request', 'drop-answer', 'drop-answer', 429, 503];
        const fault = next() < (isWatch ? 0.6 : 0.33) ? faults[Math.floor(next() * faults.length)] : undefined;
        if (fault) injected.push(fault);
        return fault;
      });
      const it = await fresh({
        kubeconfig: proxy.kubeconfig,
        retry: { attempts: 30, initialDelayMs: 2, maxDelayMs: 20 },
      });
      await deploy(it, 1);
      const password = await expectVersion(it, 1);
      await deploy(it, 2);
      expect(await expectVersion(it, 2)).toBe(password);
      await it.rollback({ replace: true });
      await expectVersion(it, 1);
      expect(await it.history()).toEqual(['1 deployed', '2 deployed', '3 deployed']);
      await it.remove();
      expect(await it.remains()).toEqual([]);
      expect(new Set(injected).size).toBeGreaterThan(3);
      await proxy.close();
    },
  );
});

test('connections that are cut in mid-stream, HTTP/2 among them, lose nothing', async () => {
  const next = random(1);
  const relay = await startRelay(cluster, () => next() < 0.04);
  const it = await fresh({ kubeconfig: relay.kubeconfig, retry: { attempts: 30, initialDelayMs: 2, maxDelayMs: 20 } });
  for (const version of [1, 2, 1, 2]) {
    await deploy(it, version);
    await expectVersion(it, version);
  }
  await it.remove();
  expect(await it.remains()).toEqual([]);
  expect(it.log.filter((line) => line.startsWith('retrying')).length).toBeGreaterThan(5);
  relay.close();
});

/** Runs an operation in another process, and signals it just after the server has acted on its nth request. */
async function interrupt(it, command, nth, signal) {
  let count = 0;
  const proxy = await startProxy(
    cluster,
    () => (++count === nth ? 'drop-answer' : undefined),
    () => child.kill(signal) && signal === 'SIGKILL' && ended,
  );
  const child = spawn(
    process.execPath,
    [join(import.meta.dirname, 'faults/victim.js'), JSON.stringify({ namespace: it.namespace, ...command })],
    {
      env: { KUBECONFIG: proxy.kubeconfig },
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const ended = once(child, 'close');
  const [output, [code]] = await Promise.all([text(child.stdout), ended]);
  await proxy.close();
  expect(code ?? 0).toBe(0);
  return { output, reached: count >= nth };
}

const deploying = (version) => ({ operation: 'deploy', kind: 'Shop', replace: true, spec: { version } });

describe.concurrent('kill -9', () => {
  const scenes = [
    ['a first deploy', undefined, deploying(2)],
    ['an update', 1, deploying(2)],
    ['a delete', 1, { operation: 'delete' }],
  ];
  const cases = scenes.flatMap((scene) =>
    ['deploy', 'delete'].map((then, offset) => [scene[0], then, ...scene.slice(1), offset]),
  );
  test.each(cases)('during %s, then %s', { timeout: 900_000 }, async (_, then, before, command, offset) => {
    let nth = 1 + (KILL_EVERY > 1 ? offset * 3 : 0);
    for (let reached = true; reached; nth += KILL_EVERY) {
      const it = await fresh();
      if (before) await deploy(it, before);
      ({ reached } = await interrupt(it, command, nth, 'SIGKILL'));
      if (then === 'deploy') {
        // Going back to the old version is the harder case: the record may not know what has moved on.
        await deploy(it, 1);
        await expectVersion(it, 1);
      }
      await it.remove();
      expect(await it.remains(), `killed at request ${nth}`).toEqual([]);
    }
    expect(nth).toBeGreaterThan(20);
  });
});

describe.concurrent('kill -9, and then the same command', () => {
  const database = (spec, flags = {}) => ({ operation: 'deploy', kind: 'Database', spec, ...flags });
  const run = ({ direct, namespace }, { operation, kind: _, ...given }) => {
    const options = { name: 'it', namespace, ...given };
    return operation === 'deploy' ? direct.deploy(Database, options) : direct[operation](options);
  };
  const deployed =
    (...versions) =>
    async (it) => {
      for (const version of versions) await run(it, database({ version }, { replace: true }));
    };
  /** The objects of version 1, as somebody else's, with a field more. */
  async function foreign(it) {
    const { objects } = render(Database, { name: 'it', namespace: it.namespace, spec: { version: 1 } });
    objects.find(({ data }) => data).data.theirs = 'yes';
    await it.kubectl(['apply', '-f-'], { apiVersion: 'v1', kind: 'List', items: objects });
  }
  const claimOf = async (it) => (await it.get('PersistentVolumeClaim', 'data-it-db-0')).metadata;

  const adopt = { foreign: 'adopt' };
  const failing = (flags) => database({ version: 2, fails: true }, { replace: true, atomic: true, ...flags });
  test.each([
    ['rollback', deployed(1, 2), { operation: 'rollback', replace: true }, { version: '1' }],
    ['--atomic', deployed(1), failing({}), { version: '1' }],
    ['--replace', deployed(1), database({ version: 2 }, { replace: true }), { version: '2' }],
    ['--adopt', foreign, database({ version: 1 }, adopt), { version: '1' }],
    ['--adopt --atomic', foreign, failing(adopt), { version: '1', theirs: 'yes' }],
  ])('%s', { timeout: 1_800_000 }, async (_, prepare, command, data) => {
    const stride = process.env.TRIVET_KILL_EVERY ? KILL_EVERY : 13;
    let nth = Math.min(stride, 5);
    for (let reached = true; reached; nth += stride) {
      const it = await fresh();
      await prepare(it);
      const { uid } = await until(() => claimOf(it));
      ({ reached } = await interrupt(it, command, nth, 'SIGKILL'));
      // A rollback that has released its lock is over, and to run it again is to ask for another.
      const isOver =
        command.operation === 'rollback' && (await it.history()).length > 2 && (await it.names('Lease')).length === 0;
      if (command.atomic) expect((await failureOf(run(it, command))).message).not.toContain('failed too');
      else if (!isOver) await run(it, command);

      const where = `killed at request ${nth}`;
      const settings = await it.get('ConfigMap', 'it-settings');
      expect(settings.data, where).toEqual(data);
      expect((await it.get('StatefulSet', 'it-db')).spec.serviceName, where).toBe(`v${data.version}`);
      expect(await it.names('ConfigMap'), where).toContain(`it-only-${data.version}`);
      const { deletionTimestamp, ...claim } = await claimOf(it);
      expect([claim.uid, deletionTimestamp], where).toEqual([uid, undefined]);
      if (!data.theirs)
        expect([(await it.status()).health, (await it.names('ConfigMap')).length], where).toEqual(['healthy', 2]);

      await it.remove();
      const theirs = ['it-only-1', 'it-settings'];
      expect([await it.names('ConfigMap'), await it.names('Secret')], where).toEqual([data.theirs ? theirs : [], []]);
    }
    expect(nth).toBeGreaterThan(20);
  });
});

describe.concurrent('Ctrl-C', () => {
  test.each([2, 5, 14, 19])('at request %i releases the lock and leaves nothing open', async (nth) => {
    const it = await fresh();
    expect((await interrupt(it, deploying(1), nth, 'SIGINT')).output).toBe('interrupted\n');
    expect(await it.names('Lease')).toEqual([]);
    await it.remove();
    expect(await it.remains()).toEqual([]);
  });
});

test('a holder that cannot renew its lock stops', async () => {
  let isCut = false;
  const proxy = await startProxy(cluster, (url) => (isCut && url.includes('leases') ? 503 : undefined));
  const it = await fresh({ kubeconfig: proxy.kubeconfig, leaseSeconds: 3, retry: { maxDelayMs: 50 } });
  const deploying = failureOf(it.deploy(() => void workload('web', { image: 'simulated.invalid/unready' })));
  await until(() => expect(it.events).not.toEqual([]));
  isCut = true;
  expect((await deploying).code).toBe('lock-lost');
  await proxy.close();
});

test('a deploy outlasts a restart of the API server', async () => {
  const it = await fresh({ leaseSeconds: 300, retry: { attempts: 1000, maxDelayMs: 300 } });
  const deploying = it.deploy(
    () => void configMap('copy', { data: configMap.external('gate', { name: 'gate' }).data }),
  );
  await it.waitsFor('gate', 'was not found');
  await cluster.restartApiServer();
  await it.kubectl(['create', 'cm', 'gate', '--from-literal=a=1']);
  await deploying;
  expect((await it.get('ConfigMap', 'it-copy')).data).toEqual({ a: '1' });
  await it.remove();
  expect(await it.remains()).toEqual(['gate']);
});
