// The example project, from the command line, on two control planes.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findTool, startControlPlane } from '@trivet/testing';
import { afterAll, expect, test } from 'vitest';
import { folderOf, noLogins, startRegistry } from '../../../packages/oci/test/registry.js';
import { build, contentsOf, run } from '../../../packages/project/test/support.js';
import { project } from '../../cli/test/project.js';
import { trivet } from '../../cli/test/trivet.js';

const example = join(import.meta.dirname, '../platform');
const [nonprod, prod, registry] = await Promise.all([startControlPlane(), startControlPlane(), startRegistry()]);
afterAll(() => Promise.all([nonprod.stop(), prod.stop()]));

const named = (context, { kubeconfig }) => readFileSync(kubeconfig, 'utf8').replaceAll('trivet-local', context);
const configs = folderOf({ nonprod: named('nonprod', nonprod), prod: named('prod', prod) });
const KUBECONFIG = [join(configs, 'nonprod'), join(configs, 'prod')].join(delimiter);
const env = { ...noLogins, KUBECONFIG, TRIVET_HELM: await findTool('helm') };

const inFolder = (cwd, line) => trivet(line.split(' '), { cwd, env });

/** A copy of the example, with these replacements in its files. */
function edited(changes) {
  const folder = project();
  cpSync(example, folder, { recursive: true });
  for (const [file, from, to] of changes) {
    const text = readFileSync(join(folder, file), 'utf8');
    expect(text).toContain(from);
    writeFileSync(join(folder, file), text.replace(from, to));
  }
  return folder;
}

const listed = async (cluster, kinds) => JSON.parse(await cluster.kubectl(['get', kinds, '-A', '-o', 'json'])).items;

async function deploymentsIn(cluster) {
  const entries = (await listed(cluster, 'deployments')).map(({ metadata, spec, status }) => [
    `${metadata.namespace}/${metadata.name}`,
    `${status.availableReplicas} of ${spec.template.spec.containers[0].image}`,
  ]);
  return Object.fromEntries(entries);
}

const IN_PROD = {
  'prod/api': '2 of example.com/api:1.4.2',
  'prod/cache-valkey': '2 of valkey/valkey:8.1',
  'prod/site': '2 of example.com/site:1.4.2',
};

test("the workflow's commands show a diff, and then deploy three environments to two clusters", async () => {
  const workflow = readFileSync(join(example, '.github/workflows/deploy.yaml'), 'utf8');
  const [diff, early, late] = [...workflow.matchAll(/npx trivet ([^>\n]*\w)/g)].map((match) => match[1]);

  const comment = await inFolder(example, diff);
  expect(comment).toMatchObject({ code: 1, stdout: expect.stringMatching(/^### Instances: 9 to change\n/) });

  const deployed = await inFolder(example, early);
  expect(deployed).toMatchObject({ code: 0, stdout: expect.stringContaining('6 deployed.') });
  const progress = deployed.stderr.split('\n').filter((line) => line.startsWith('nonprod:dev/'));
  const turns = progress.map((line) => /\/(\w+)/.exec(line)[1]).filter((name, at, all) => name !== all[at - 1]);
  expect(turns).toEqual(['cache', 'api', 'site']);
  expect(await deploymentsIn(nonprod)).toEqual({
    'dev/api': '1 of example.com/api:1.5.0',
    'dev/cache-valkey': '1 of valkey/valkey:8.1',
    'dev/site': '1 of example.com/site:1.5.0',
    'staging/api': '1 of example.com/api:1.4.2',
    'staging/cache-valkey': '1 of valkey/valkey:8.1',
    'staging/site': '1 of example.com/site:1.4.2',
  });
  expect(await deploymentsIn(prod)).toEqual({});
  expect(await inFolder(example, 'status --check')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('6 healthy, 3 not deployed.'),
  });

  expect((await inFolder(example, late)).code).toBe(0);
  expect(await deploymentsIn(prod)).toEqual(IN_PROD);
  const [again, status] = await Promise.all([inFolder(example, diff), inFolder(example, 'status --check')]);
  expect([again.code, status.code]).toEqual([0, 0]);
});

test("a policy's findings in one environment, a chart's among them, keep all from being written", async () => {
  const folder = edited([
    ['trivet.config.ts', "'1.5.0'", "'1.6.0'"],
    ['trivet.config.ts', '? 2 : 1', '? 1 : 1'],
    ['values/prod.yaml', 'replicas: 2', 'replicas: 1'],
  ]);
  const [deployed, comment] = await Promise.all([inFolder(folder, 'deploy'), inFolder(folder, 'diff -o markdown')]);
  expect([deployed.code, comment.code]).toEqual([1, 2]);
  for (const text of [deployed.stderr, comment.stdout]) {
    expect(text).toMatch(/prod:prod\/cache: \S+cache.ts:8: valkey\/\S+: Run at least two/);
    expect(text).toMatch(/prod:prod\/site: \S+service.ts:21: app: Run at least two/);
  }
  expect((await deploymentsIn(nonprod))['dev/api']).toBe('1 of example.com/api:1.5.0');
});

test('a failure stops its dependents alone, and an instance that leaves the file stays', async () => {
  const folder = edited([
    ['trivet.config.ts', "'1.5.0'", "'1.6.0'"],
    ['trivet.config.ts', '`example.com/api:${version}`', "env === 'dev' ? 'simulated.invalid/crashing:1' : 'api:2'"],
    ['trivet.config.ts', "  { env: 'prod', context: 'prod', version: '1.4.2' },\n", ''],
    ['service.ts', "args: ['migrate']", 'backoffLimit: 0'],
  ]);
  const { code, stdout } = await inFolder(folder, 'deploy');
  expect(code).toBe(1);
  expect(stdout).toMatch(/^nonprod:dev\/api +failed +migrate: /m);
  expect(stdout).toMatch(/^nonprod:dev\/site +skipped +needs nonprod:dev\/api, which failed/m);
  expect(await deploymentsIn(nonprod)).toMatchObject({
    'dev/api': '1 of example.com/api:1.5.0',
    'dev/site': '1 of example.com/site:1.5.0',
    'staging/api': '1 of api:2',
  });
  expect(await deploymentsIn(prod)).toEqual(IN_PROD);
});

test('Kustomize builds from the folder for Argo CD what the deploy made, and --check tells when it is stale', async () => {
  const folder = edited([]);
  const render = 'render --out deploy --for argocd';
  expect((await inFolder(folder, render)).code).toBe(0);
  const built = join(folder, 'built.json');
  const items = await build(join(folder, 'deploy/prod'));
  expect(items).toHaveLength(9);
  writeFileSync(built, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  // Without --force-conflicts, the server refuses any value other than the deployed one.
  const applied = await prod.kubectl(['apply', '--server-side', '--dry-run=server', '-f', built, '-o', 'json']);
  const live = await prod.kubectl(['get', '-f', built, '-o', 'json']);
  const specsIn = (list) => JSON.parse(list).items.map(({ spec }) => spec);
  expect(specsIn(applied)).toEqual(specsIn(live));

  expect((await inFolder(folder, `${render} --check`)).code).toBe(0);
  writeFileSync(join(folder, 'values/prod.yaml'), 'replicas: 3\n');
  expect(await inFolder(folder, `${render} --check`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('prod/prod/api/deployment_prod_api.yaml would be updated'),
  });
});

test('Flux pulls from the artifact the files of the folder, and each of its Kustomizations builds', async () => {
  const [written, pulled] = [folderOf(), folderOf()];
  const reference = `oci://${registry}/team/deploy:v1`;
  const render = (out, more = '') => inFolder(example, `render --select env=prod --for flux --out ${out}${more}`);
  const asArtifact = ' --flux-source OCIRepository/flux-system --flux-path .';
  const [{ stdout }] = await Promise.all([render(reference), render(written, asArtifact)]);
  expect(stdout).toMatch(/^oci:\/\/.*@sha256:\w{64}\n$/);
  await run('flux', ['pull', 'artifact', stdout.trim(), '--output', pulled]);
  expect(contentsOf(pulled)).toEqual(contentsOf(written));
  const checks = await Promise.all([render(reference, ' --check'), render(reference, ' --check --select name=api')]);
  expect(checks.map(({ code }) => code)).toEqual([0, 1]);

  const stages = await build(join(pulled, 'prod'));
  const objects = await Promise.all(stages.map(({ spec }) => build(join(pulled, spec.path))));
  expect(objects.flat()).toHaveLength(9);
  const needs = stages.map(({ metadata, spec }) => [metadata.name, spec.dependsOn?.map(({ name }) => name)]);
  expect(Object.fromEntries(needs)).toEqual({
    'common.namespace.prod': undefined,
    'prod.cache': ['common.namespace.prod'],
    'prod.api': ['common.namespace.prod', 'prod.cache'],
    'prod.api.stage-2': ['prod.api'],
    'prod.site': ['common.namespace.prod', 'prod.api.stage-2'],
  });
});

test.each([
  ['deploy -n dev', /--namespace is for one instance/],
  ['deploy cache.ts --select env=dev', /--select is for a project/],
  ['deploy --context nonprod', /prod:prod\/cache names its own.*--select context=nonprod/s],
  ['deploy --context other', /nonprod:dev\/cache names its own.*Leave it out/s],
])('"%s" is refused, as a flag would be ignored', async (line, message) => {
  expect(await inFolder(example, line)).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
});
