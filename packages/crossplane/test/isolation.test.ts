import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Severity } from '@crossplane-org/function-sdk-typescript';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveIsolated } from '../src/index.js';
import { connect } from './grpc.js';

// Each of some fifty workers would parse the machine's certificates.
delete process.env.NODE_EXTRA_CA_CERTS;

const program = new URL('fixtures/unruly.js', import.meta.url);
const plain = { address: '127.0.0.1:0', insecure: true };

const requestFor = (habit, name = 'demo') => ({
  meta: { tag: name },
  observed: {
    composite: {
      resource: { apiVersion: 'example.com/v1', kind: 'App', metadata: { name, uid: name }, spec: { habit } },
    },
  },
});
const pidOf = (response) => response.desired.composite.resource.status.pid;

/** A process that has ended, but that nobody has collected, does not count. */
function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
const untilGone = (pid) => vi.waitFor(() => expect(isAlive(pid)).toBe(false), { timeout: 30_000 });

async function start(options = {}) {
  const logs = [];
  const server = await serveIsolated(program, { ...plain, onLog: (event) => logs.push(event), ...options });
  const client = connect(server.port);
  onTestFinished(async () => {
    client.close();
    await server.close(0);
  });
  const call = (habit, { name, seconds = 100 } = {}) =>
    client.run(requestFor(habit, name), 'v1', { deadline: Date.now() + seconds * 1000 });
  return { server, client, call, logs };
}

const fatal = (text) => [{ severity: Severity.SEVERITY_FATAL, message: expect.stringMatching(text) }];

test.each(['loops', 'backtracks', 'loopsLater'])(
  'a body that %s ends in a fatal result before its deadline',
  async (habit) => {
    const { call, logs } = await start();
    const pid = pidOf(await call('behaves'));
    const { meta, results } = await call(habit, { name: 'stuck', seconds: 5 });
    expect(meta.tag).toBe('stuck');
    expect(results).toMatchObject(fatal(/unruly\.js:\d+: .*App\.example\.com did not finish before/));
    expect(logs.at(-1)).toMatchObject({ level: 'error', outcome: 'deadline', kind: 'App', name: 'stuck' });
    await untilGone(pid);
    expect((await call('behaves')).results).toEqual([]);
  },
);

test('others are answered while more composites are stuck than there are processes', async () => {
  const { call, logs } = await start();
  for (let index = 0; index < 17; index++) call('loops', { name: `stuck-${index}` }).catch(() => {});
  const others = await Promise.all(['a', 'b', 'c'].map((name) => call('behaves', { name })));
  expect(others.map(({ meta, results }) => [meta.tag, results])).toEqual([
    ['a', []],
    ['b', []],
    ['c', []],
  ]);
  expect(logs.find(({ level }) => level === 'error')).toMatchObject({ outcome: 'overloaded', name: 'stuck-0' });
});

test.each([
  ['fillsHeap', /more than the limit of 256 MiB/],
  ['fillsBuffers', /more than the limit of 256 MiB/],
  ['growsOneArray', /more than the limit of 256 MiB/],
  ['declaresAMillion', /unruly\.js:\d+: .*limit of 50000 resources/],
  ['exits', /ended its process \(exit code 3\)/],
])('a body that %s fails alone', async (habit, message) => {
  const { call } = await start({ memoryLimitBytes: 256 * 2 ** 20 });
  const [unruly, other] = await Promise.all([call(habit), call('behaves')]);
  expect(unruly.results).toMatchObject(fatal(message));
  expect([other.results, (await call('behaves')).results]).toEqual([[], []]);
});

test('a dropped promise costs nobody a call', async () => {
  const { call } = await start();
  const pid = pidOf(await call('dropsAPromise'));
  expect(pidOf(await call('behaves'))).toBe(pid);
});

test('a process is ended once its caller has gone, and when the server closes', async () => {
  const { server, client, call, logs } = await start();
  const abandoned = pidOf(await call('behaves'));
  const cancelled = client.grpc.makeUnaryRequest(
    '/apiextensions.fn.proto.v1.FunctionRunnerService/RunFunction',
    client.encode,
    (data) => data,
    requestFor('loops'),
    () => {},
  );
  const other = pidOf(await call('behaves'));
  expect(other).not.toBe(abandoned);
  cancelled.cancel();
  await untilGone(abandoned);
  expect(logs.at(-1)).toMatchObject({ outcome: 'cancelled' });

  const stuck = call('loops').catch((error) => error);
  await server.close(500);
  expect(await stuck).toBeInstanceOf(Error);
  expect(isAlive(other)).toBe(false);
});

test('a stuck process does not outlive a server that is killed', async () => {
  const code = `import { serveIsolated } from '@trivet/crossplane';
    console.log(String((await serveIsolated(new URL('${program}'), ${JSON.stringify(plain)})).port));`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', code], { cwd: import.meta.dirname });
  onTestFinished(() => void child.kill('SIGKILL'));
  const client = connect(Number((await once(child.stdout, 'data'))[0]));
  const pid = pidOf(await client.run(requestFor('behaves')));
  client.run(requestFor('loops')).catch(() => {});
  expect(pidOf(await client.run(requestFor('behaves')))).not.toBe(pid);
  child.kill('SIGKILL');
  client.close();
  await untilGone(pid);
});

test("a generated Secret's first values are the same from every process, until it is observed", async () => {
  const { call } = await start();
  const generate = async () => {
    const response = await call('generates');
    return { pid: pidOf(response), password: response.desired.resources.auth.resource.data.password };
  };
  const first = await generate();
  await call('exits', { name: 'other' });
  const second = await generate();
  expect(second.pid).not.toBe(first.pid);
  expect(second.password).toBe(first.password);
});

test('it does not start with a program that ends, or with too little memory', async () => {
  await expect(serveIsolated('/nonexistent.js', plain)).rejects.toMatchObject({ code: 'worker-failed' });
  await expect(serveIsolated(program, { ...plain, memoryLimitBytes: 1024 })).rejects.toThrow('at least 128 MiB');
});

test('a worker ends if its server goes while it loads', async () => {
  const worker = fork(program, { env: { ...process.env, TRIVET_WORKER_MEMORY: String(2 ** 30) }, stdio: 'pipe' });
  onTestFinished(() => worker.kill('SIGKILL'));
  worker.stderr.destroy();
  worker.disconnect();
  await untilGone(worker.pid);
});
