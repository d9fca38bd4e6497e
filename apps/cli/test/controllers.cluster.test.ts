import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createClient } from '@trivet/client';
import { startControlPlane } from '@trivet/testing';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { startTrivet } from './trivet.js';

// No controller runs here. These tests write its verdicts by hand; apps/conformance runs the real ones.
const cluster = await startControlPlane();
const client = await createClient({ kubeconfig: cluster.kubeconfig });
afterAll(cluster.stop);

const data = fileURLToPath(new URL('../../../../shared/data', import.meta.url));
const run = (line) => startTrivet(line.split(' '), { env: { KUBECONFIG: cluster.kubeconfig } });
const soon = (attempt) => vi.waitFor(attempt, { timeout: 90_000, interval: 200 });
const report = (ref, ...conditions) => {
  const stamp = { lastTransitionTime: new Date().toISOString(), reason: 'Test', message: '', status: 'True' };
  const status = { conditions: conditions.map((condition) => ({ ...stamp, ...condition })) };
  return soon(() => client.patch(ref, { status }, { subresource: 'status' }));
};
const install = async (folder, type) => {
  await cluster.kubectl(['create', '-f', `${data}/${folder}`]);
  await soon(() => client.list(type));
};

test.each(['kro', 'crossplane'])('--via %s says that the cluster lacks it, and applies nothing', async (via) => {
  const { code, stderr } = await run(`deploy ../../examples/src/shorthands.ts --via ${via}`).done;
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('error [no-controller]') });
  expect(await cluster.kubectl(['get', 'secrets', '-o', 'name'])).toBe('');
});

describe.skipIf(!existsSync(data))('with the CRDs in ../shared/data', () => {
  test("kro install fails with kro's reason, but not with one from an earlier generation", async () => {
    const rgd = { apiVersion: 'kro.run/v1alpha1', kind: 'ResourceGraphDefinition', name: 'wiki.example.com' };
    await install('kro', rgd);
    const { output, done } = run('kro install ../../examples/src/shorthands.ts');
    const refusal = { type: 'KindReady', status: 'False' };
    await report(
      rgd,
      { type: 'GraphAccepted', observedGeneration: 1 },
      { ...refusal, message: 'old', observedGeneration: 0 },
    );
    await soon(() => expect(output.stderr).toContain('waiting for GraphRevisionsResolved'));
    await report(rgd, { ...refusal, message: 'breaking changes detected', observedGeneration: 1 });
    expect(await done).toMatchObject({ code: 1, stderr: expect.stringMatching(/error .*breaking changes detected/) });
  });

  test('diff --via kro shows an instance whose kind will come with its definition', async () => {
    const { code, stdout } = await run('diff ../../examples/src/web-app-kro.ts --via kro --set image=a -o json').done;
    const entries = JSON.parse(stdout).entries.map(({ id, action }) => `${action} ${id}`);
    expect({ code, entries }).toEqual({ code: 1, entries: ['create rgd', 'create instance'] });
  });

  test('deploy --via kro refuses the name of a direct instance before it installs anything', async () => {
    const deploy = (flags) =>
      run(`deploy ../../conformance/src/compositions/two-jobs.ts --name taken --set image=a ${flags}`).done;
    const definitions = () => cluster.kubectl(['get', 'resourcegraphdefinitions', '-o', 'name']);
    expect(await deploy('--via direct')).toMatchObject({ code: 0 });
    const before = await definitions();
    expect((await deploy('--via kro --timeout 20s')).stderr).toMatch(/error \[foreign\].*--move/s);
    expect(await definitions()).toBe(before);
  });

  test("kro install adds a ClusterRole only where kro's own is an aggregate", async () => {
    const labels = { 'rbac.kro.run/aggregate-to-controller': 'true' };
    const type = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole' };
    const grants = () => cluster.kubectl(['get', 'clusterroles', '-l', Object.keys(labels)[0], '-o', 'name']);
    // No kro answers here, so each install is stopped once it has written the RGD, which comes last.
    const installRgd = async (name) => {
      const { child, output, done } = run(`kro install ../../examples/src/web-app-kro.ts --name ${name}`);
      await soon(() => expect(output.stderr).toContain(`ResourceGraphDefinition/${name} created`));
      child.kill('SIGINT');
      await done;
      expect(await cluster.kubectl(['get', 'resourcegraphdefinitions', '-o', 'name'])).toContain(name);
    };
    await installRgd('plain');
    expect(await grants()).toBe('');

    await client.create({
      ...type,
      metadata: { name: 'kro' },
      aggregationRule: { clusterRoleSelectors: [{ matchLabels: labels }] },
    });
    await installRgd('shop');
    expect(await grants()).toContain('trivet:kro:shop');
  });

  test('crossplane install waits for the Function and the XRD, and a later one without an image keeps the Function', async () => {
    const fn = { apiVersion: 'pkg.crossplane.io/v1', kind: 'Function', name: 'function-site' };
    const xrd = {
      apiVersion: 'apiextensions.crossplane.io/v2',
      kind: 'CompositeResourceDefinition',
      name: 'sites.example.com',
    };
    await install('crossplane', fn);
    expect((await run('deploy fixtures/site.ts --via crossplane').done).stderr).toContain('No function serves Site');

    const { done } = run('crossplane install fixtures/site.ts --image registry.invalid/site:v1');
    await report(fn, { type: 'Installed' }, { type: 'Healthy' });
    await report(xrd, { type: 'Established' });
    expect(await done).toMatchObject({ code: 0 });
    expect(await run('crossplane install fixtures/site.ts --usages').done).toMatchObject({ code: 0 });
    expect(await client.get(fn)).toBeDefined();
    const composition = await client.get({ ...xrd, apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' });
    expect(composition.spec.pipeline).toMatchObject([{ input: { usages: true } }]);
  });
});
