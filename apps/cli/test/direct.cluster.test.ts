import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startControlPlane } from '@trivet/testing';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { startTrivet, trivet } from './trivet.js';

const cluster = await startControlPlane();
const cwd = mkdtempSync(join(tmpdir(), 'trivet-direct-'));
afterAll(async () => {
  await cluster.stop();
  rmSync(cwd, { recursive: true });
});
const env = { KUBECONFIG: cluster.kubeconfig };
const run = (line, more = {}, input = '') => trivet(line.split(' '), { cwd, env: { ...env, ...more }, input });

function write(name, body) {
  const spec = "z.object({ image: z.string().default('web:1'), password: z.string().default('hunter2-one') })";
  const imports =
    "import { compose, derive, edit } from '@trivet/core';\nimport { configMap, secret, simpleDeployment } from '@trivet/kinds';\nimport { z } from 'zod';";
  writeFileSync(
    join(cwd, name),
    `${imports}\nexport default compose({ apiVersion: 'example.com/v1', kind: 'App', spec: ${spec} }, ${body});\n`,
  );
}
write(
  'app.ts',
  `(spec) => {
    secret('login', { stringData: { password: spec.password } });
    const web = simpleDeployment('web', { image: spec.image });
    configMap('after', {}, { dependsOn: [web] });
    return { replicas: web.status.readyReplicas };
  }`,
);

// Each of these starts a dozen processes, one after another.
describe.concurrent('the direct commands', { timeout: 400_000 }, () => {
  test('diff, deploy, status, history, rollback, list and delete', async () => {
    const first = await run('diff app.ts -n life');
    expect(first).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^\+ create login {2}Secret\/app-login\n.*Plan: 3 to create.\n$/s),
    });

    const deployed = await run('deploy app.ts -n life --create-namespace');
    expect(deployed.stdout).toBe('app in life is at revision 1: 3 created.\nstatus:\n  replicas: 1\n');
    expect(deployed.stderr).toMatch(
      /after: ConfigMap\/app-after waiting: waits for web\n.*web: Deployment\/app-web ready\nafter: ConfigMap\/app-after created\n$/s,
    );
    expect(await run('diff app.ts -n life')).toMatchObject({ code: 0, stdout: 'Plan: 3 unchanged.\n' });

    const changed = await run('diff app.ts -n life --set image=web:2 --set password=hunter2-two --debug', {
      NO_COLOR: '',
      FORCE_COLOR: '1',
    });
    expect(changed.stdout).toMatch(/\[31m {2}- +- image: web:1.*\[32m {2}\+ +- image: web:2/s);
    expect(changed.stdout).toContain('*** (after)');
    expect(changed.stderr).toMatch(/^debug: PATCH .*dryRun=All 200/m);
    expect(changed.stdout + changed.stderr).not.toMatch(/hunter2|aHVudGVy/);

    const broken = await run('deploy app.ts -n life --set image=simulated.invalid/crashing');
    expect(broken).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/error \[failed\]: web: .*CrashLoopBackOff/),
    });
    expect(await run('status app -n life --check')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^app in life: failed.*web +Deployment\/app-web +failed/s),
    });
    expect((await run('rollback app -n life')).stdout).toContain('revision 3');
    expect((await run('history app -n life')).stdout).toMatch(
      /1 .* deployed .*\n2 .* failed .*\n3 .* Rolled back to 1\n$/,
    );
    expect(JSON.parse((await run('status app -n life -o json')).stdout)).toMatchObject({
      health: 'healthy',
      status: { replicas: 1 },
    });
    expect((await run('list -A')).stdout).toMatch(/^life +app +App +3 +deployed/m);

    expect((await run('delete app -n life')).stdout).toBe('app is gone: 3 deleted.\n');
    expect(await cluster.kubectl(['get', 'all,secrets,leases', '-n', 'life', '-o', 'name'])).toBe('');
    expect([(await run('delete app -n life')).code, (await run('delete app -n life --ignore-not-found')).code]).toEqual(
      [1, 0],
    );
  });

  test('values are remembered, and a forgotten file deletes nothing unawares', async () => {
    write('many.ts', "(spec) => { for (const name of spec.image.split(',')) configMap(name.replace(':', ''), {}); }");
    writeFileSync(join(cwd, 'prod.yaml'), 'image: a,b\npassword: hunter2-prod\n');
    await run('deploy many.ts -n memory --create-namespace -f prod.yaml -m first');
    expect((await run('values app -n memory')).stdout).toBe('image: a,b\npassword: "***"\n');
    expect((await run('history app -n memory')).stdout).toMatch(/deployed +admin +Deployed \(first\)\n$/);

    const list = 'This will delete 2 objects:\n  ConfigMap memory/app-a (a)\n  ConfigMap memory/app-b (b)\n';
    expect(await run('deploy many.ts -n memory --confirm')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`${list}Go on? [y/N] \nerror [declined]`),
    });
    expect((await run('deploy many.ts -n memory --max-deletions 1')).stderr).toMatch(
      /--reuse-values.*raise --max-deletions/,
    );

    expect((await run('deploy many.ts -n memory --reuse-values --set password=null')).stdout).toContain('2 unchanged');
    expect((await run('values app -n memory -o json')).stdout).toBe('{\n  "image": "a,b"\n}\n');
    expect((await run('values app -n memory --revision 1 --show-secrets')).stdout).toContain('hunter2-prod');
    expect((await run('deploy many.ts -n memory --confirm', {}, 'y\n')).stdout).toContain('1 created, 2 pruned');

    expect((await run('delete app -n memory --orphan')).stdout).toBe('app is forgotten: 1 left.\n');
    expect(await cluster.kubectl(['get', 'cm/app-web1', '-n', 'memory', '-o', 'name'])).toBe('configmap/app-web1\n');
  });
});

describe.concurrent('a signal', () => {
  const LOOP = "(() => { process.getBuiltinModule('node:fs').writeSync(2, 'looping'); for (;;); })()";
  test.each([
    ['render', 'SIGINT', 'a body', `() => ${LOOP}`],
    ['check', 'SIGTERM', 'a file that is being loaded', LOOP],
    ['deploy', 'SIGTERM', 'a body', `() => ${LOOP}`],
    ['deploy --reuse-values', 'SIGINT', 'a body', `() => ${LOOP}`],
    ['deploy', 'SIGINT', 'a derive function', `() => ({ a: derive(configMap('a', {}).metadata.uid, () => ${LOOP}) })`],
    ['deploy', 'SIGTERM', 'a readiness rule', `() => void configMap('a', {}, { readyWhen: () => ${LOOP} })`],
  ])('%s is ended by %s while %s loops', async (command, signal, what, body) => {
    const name = `${command} ${what}`.replace(/\W+/g, '-');
    write(`${name}.ts`, body);
    const flags = command.startsWith('deploy') ? ['-n', name, '--create-namespace'] : [];
    const { child, output, done } = startTrivet([...command.split(' '), `${name}.ts`, ...flags], { cwd, env });
    try {
      await vi.waitFor(() => expect(output.stderr).toContain('looping'), { timeout: 60_000 });
      child.kill(signal);
      await vi.waitFor(() => expect(child.signalCode).toBe(signal), { timeout: 30_000 });
    } finally {
      child.kill('SIGKILL');
      await done;
    }
  });

  test('Ctrl-C stops a deploy and releases the lock', async () => {
    const args = 'deploy app.ts -n stop --create-namespace --set image=simulated.invalid/unready'.split(' ');
    const { child, output, done } = startTrivet(args, { cwd, env });
    await vi.waitFor(() => expect(output.stderr).toContain('0 of 1 pods available'), { timeout: 60_000 });
    child.kill('SIGINT');
    expect(await done).toMatchObject({ code: 130, stderr: expect.stringContaining('Stopped by SIGINT') });
    expect(await cluster.kubectl(['get', 'leases', '-n', 'stop', '-o', 'name'])).toBe('');
  });
});

describe.concurrent('bad input gets one message, and nothing is applied', async () => {
  writeFileSync(join(cwd, 'plain.ts'), 'export const nothing = 1;\n');
  write('async.ts', "async () => { configMap('a', {}); }");
  write(
    'cycle.ts',
    `() => {
      const a = configMap('a', {});
      const b = configMap('b', { data: { uid: a.metadata.uid } });
      edit(a, (draft) => { draft.data = { uid: b.metadata.uid }; });
    }`,
  );
  // A port of our own that hangs up on every caller.
  const deaf = createServer((socket) => socket.destroy())
    .listen(0, '127.0.0.1')
    .unref();
  await once(deaf, 'listening');
  writeFileSync(
    join(cwd, 'unreachable'),
    readFileSync(cluster.kubeconfig, 'utf8').replace(cluster.server, `https://127.0.0.1:${deaf.address().port}`),
  );

  test.each(
    [
      ['a missing file', 'deploy absent.ts', /absent\.ts/],
      ['no default export', 'deploy plain.ts', /default export/],
      ['an async body', 'deploy async.ts', /async\.ts:\d+.*(async|promise)/i],
      ['a bad spec', 'deploy app.ts --set imgae=x', /imgae.*image/s],
      ['a cycle', 'deploy cycle.ts', /cycle\.ts:\d+.*a.*b.*a/s],
      ['no kubeconfig', 'deploy app.ts', /no kubeconfig/, { KUBECONFIG: join(cwd, 'absent') }],
      ['an unreachable server', 'deploy app.ts --kubeconfig unreachable', /Cannot reach https:\/\/127.0.0.1/],
      ['an unknown context', 'deploy app.ts --context other', /no context named "other"/],
      ['a missing namespace', 'deploy app.ts -n absent', /--create-namespace/],
      ['flags that contradict each other', 'deploy app.ts --adopt --skip-foreign', /contradict/],
      ['an unknown instance', 'rollback app -n kube-public', /no instance "app"/],
      ['a failing diff', 'diff absent.ts', /absent\.ts/, {}, 2],
    ].map(([name, line, message, more = {}, code = 1]) => [name, line, message, more, code]),
  )('%s', async (_, line, message, more, code) => {
    const result = await run(line, more);
    expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(message) });
    expect(result.stderr).toMatch(/^error \[[\w-]+\]: /);
    expect(result.stderr).not.toMatch(/\n(error|\s+at )/);
    expect(await cluster.kubectl(['get', 'configmaps,secrets,leases', '-o', 'name'])).toBe(
      'configmap/kube-root-ca.crt\n',
    );
  });
});
