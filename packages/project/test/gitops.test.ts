import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { external, generatedSecret, isReady, resource } from '@trivet/core';
import { backend as crossplane } from '@trivet/crossplane';
import { step } from '@trivet/direct';
import { configMap, namespace, secret, service, simpleDeployment, simpleJob, volumeClaim } from '@trivet/kinds';
import { backend as kro } from '@trivet/kro';
import { pathInRepository, writeFolder } from '@trivet/project';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { app, contentsOf, failureOf, filesOf, folderOf, instance, objectsIn, widget } from './support.js';

const WAVE = 'argocd.argoproj.io/sync-wave';
const OPTIONS = 'argocd.argoproj.io/sync-options';

const maps =
  (...ids) =>
  () => {
    for (const id of ids) configMap(id, {});
  };
const address = () => service('svc', { spec: { ports: [{ port: 80 }] } }).spec.clusterIP;
const Live = app(() => void configMap('c', { data: { ip: address() } }), z.object({}));
const alone = (body, options = {}) => filesOf([instance('a', body)], { flat: true, ...options });
const byName = (rendered) =>
  Object.fromEntries(Object.values(objectsIn(rendered)).map((object) => [object.metadata.name, object]));
const annotationsOf = (rendered, key) =>
  Object.fromEntries(
    Object.entries(byName(rendered)).map(([name, { metadata }]) => [name, metadata.annotations?.[key]]),
  );

describe('a folder', () => {
  const write = async (folder, instances, options = {}) =>
    writeFolder(folder, await filesOf(instances, options), options).map(({ path, change }) => `${change} ${path}`);
  const flat = { flat: true };

  test('has one file for each object, and the same bytes wherever it is', async () => {
    const [one, other] = [folderOf({}), join(folderOf({}), 'not/there')];
    const body = () => {
      configMap('c', {});
      resource('role', { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name: 'a:B' } });
      resource('like', { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name: 'a:b' } });
    };
    for (const folder of [one, other]) await write(folder, [instance('a', body)], flat);
    expect(contentsOf(one)).toEqual(contentsOf(other));
    expect(Object.keys(contentsOf(one))).toEqual([
      expect.stringMatching(/^clusterrole_a-b-\w{8}\.yaml$/),
      expect.stringMatching(/^clusterrole_a-b-\w{8}\.yaml$/),
      'configmap_default_a-c.yaml',
      'kustomization.yaml',
    ]);
  });

  test('loses only files that were rendered there', async () => {
    const folder = folderOf({ 'mine.yaml': 'a: b', 'default/b/README.md': 'Mine' });
    await write(folder, [instance('a', maps('x', 'y')), instance('b', maps('x')), instance('c', maps('x'))]);
    cpSync(join(folder, 'default/a/configmap_default_a-y.yaml'), join(folder, 'default/a/copy.yaml'));
    await write(folder, [instance('a', maps('x'))]);
    expect(Object.keys(contentsOf(folder))).toEqual([
      'default/a/configmap_default_a-x.yaml',
      'default/a/copy.yaml',
      'default/a/kustomization.yaml',
      'default/b/README.md',
      'default/kustomization.yaml',
      'kustomization.yaml',
      'mine.yaml',
    ]);
    expect(existsSync(join(folder, 'default/c'))).toBe(false);
  });

  test("never overwrites somebody else's file, nor writes through a link", async () => {
    const folder = folderOf({ 'kustomization.yaml': 'resources: []' });
    await expect(write(folder, [instance('a', maps('x'))])).rejects.toThrow(/in the way.*kustomization\.yaml/);
    expect(contentsOf(folder)).toEqual({ 'kustomization.yaml': 'resources: []' });
    const [linked, outside] = [folderOf({}), folderOf({})];
    symlinkSync(outside, join(linked, 'default'));
    await expect(write(linked, [instance('a', maps('x'))])).rejects.toThrow('in the way');
    expect(contentsOf(outside)).toEqual({});
  });

  test('is stale after any change but to its line ends, and a check writes nothing', async () => {
    const folder = folderOf({});
    const check = (...ids) => write(folder, [instance('a', maps(...ids))], { ...flat, check: true });
    await write(folder, [instance('a', maps('x'))], flat);
    const file = join(folder, 'configmap_default_a-x.yaml');
    writeFileSync(file, `\uFEFF${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`);
    expect(await check('x')).toEqual([]);
    const before = contentsOf(folder);
    expect(await check('y')).toEqual([
      'created configmap_default_a-y.yaml',
      'updated kustomization.yaml',
      'removed configmap_default_a-x.yaml',
    ]);
    expect(contentsOf(folder)).toEqual(before);
    writeFileSync(file, 'data: { by: hand }\n', { flag: 'a' });
    expect(await check('x')).toEqual(['updated configmap_default_a-x.yaml']);
  });

  test.each([undefined, 'argocd', 'flux'])('for %s, comes out the same one selection at a time', async (tool) => {
    const common = () => namespace('common', { metadata: { name: 'common' } }, { shared: true });
    const instances = (id) =>
      ['dev', 'prod'].flatMap((context) => [
        instance('db', () => void [common(), configMap(id, {})], { context, createNamespace: true }),
        instance('web', () => void [common(), configMap(id, {})], { context, needs: ['db'] }),
        { composition: Live, name: 'live', context, via: kro, needs: ['web'] },
      ]);
    const [whole, parts] = [folderOf({}), folderOf({})];
    await write(whole, instances('new'), { for: tool });
    await write(parts, instances('old'), { for: tool });
    await write(parts, instances('new'), { for: tool, select: { name: 'web' } });
    expect(Object.keys(contentsOf(parts)).filter((path) => path.includes('-old'))).toHaveLength(2);
    await write(parts, instances('new'), { for: tool, select: { context: 'dev' } });
    await write(parts, instances('new'), { for: tool, select: { name: 'db' } });
    expect(contentsOf(parts)).toEqual(contentsOf(whole));
    expect(contentsOf(whole)).not.toHaveProperty(['kustomization.yaml']);
  });

  test('of a selection is not held up by another instance', async () => {
    const instances = [instance('a', maps('x')), instance('b', address, { valuesFiles: ['missing.yaml'] })];
    const { files, notes } = await filesOf(instances, { select: { name: 'a' } });
    expect([files.size, notes]).toEqual([1, [{ instance: 'b', message: expect.stringContaining('not selected') }]]);
  });

  test('has its path in its repository', () => {
    const root = folderOf({});
    expect(pathInRepository(join(root, 'a/b'))).toBe('.');
    mkdirSync(join(root, '.git'));
    expect(pathInRepository(join(root, 'a/b'))).toBe('a/b');
  });

  test('does not let Flux delete an object that only moves to a later stage', async () => {
    const folder = folderOf({});
    const body = (options) => () => void widget('db', options(configMap('first', {})));
    const render = (options) => write(folder, [instance('a', body(options))], { for: 'flux' });
    await render(() => ({}));
    const { code, message } = await failureOf(() => render((dependsOn) => ({ dependsOn })));
    expect([code, message]).toEqual(['would-recreate', expect.stringContaining('widget.acme.io_default_a-db.yaml')]);
    await render(() => ({ keep: true }));
    expect(await render((dependsOn) => ({ dependsOn }))).toContain(
      'created default/a/stage-2/widget.acme.io_default_a-db.yaml',
    );
    rmSync(join(folder, 'default/a/stage-2/widget.acme.io_default_a-db.yaml'));
    await render(() => ({}));
  });
});

describe('files refuse', () => {
  test.each([
    ['a live value', () => void configMap('c', { data: { ip: address() } }), 'svc.spec.clusterIP'],
    ['a generated Secret', () => void generatedSecret('c', { keys: ['a'] }), 'is generated'],
    ['a test of readiness', () => void configMap('c', { immutable: isReady(widget('w')) }), 'whether w is ready'],
    [
      'a wait for an external',
      () => void configMap('c', {}, { dependsOn: external('e', { apiVersion: 'v1', kind: 'Secret', name: 'e' }) }),
      'whether e is ready',
    ],
  ])('%s, and point to a controller', async (_, body, what) => {
    const { code, message } = await failureOf(() => alone(body));
    expect(code).toBe('unresolved');
    expect(message).toMatch(/gitops\.test\.ts:\d+: c: .*\n.*via: 'kro'/);
    expect(message).toContain(what);
  });

  test('a step', () => expect(alone(() => void step('s', {}, () => null))).rejects.toThrow('step does not work'));

  const spec = z.object({ password: z.string() });
  const values = { password: 'hunter2-hunter2' };
  const keys = () => void secret('keys', { stringData: values });
  test.each([
    ['in a Secret', instance('a', keys), 'stringData.password'],
    ['in another object', { composition: app((data) => void configMap('c', { data }), spec), values }, 'data.password'],
    ['in a custom resource', { composition: app(maps('c'), spec), values, via: crossplane }, 'spec.password'],
    ['in a definition', { composition: app(keys, z.object({})), via: kro }, 'in the ResourceGraphDefinition'],
  ])('a secret value %s, unless asked for', async (_, given, place) => {
    const { code, message } = await failureOf(() => filesOf([{ name: 'a', ...given }]));
    expect([code, message.includes(place), message.includes('hunter2')]).toEqual(['secret-in-file', true, false]);
    const { files } = await filesOf([{ name: 'a', ...given }], { includeSecrets: true });
    expect([...files.values()].join('')).toContain(values.password);
  });

  test('no Secret that is only a placeholder', async () => {
    expect((await alone(() => void secret('tls', { data: { 'tls.crt': '' } }))).files.size).toBe(1);
  });

  describe.each(['argocd', 'flux'])('for %s', (tool) => {
    test('a function for readiness', () =>
      expect(alone(() => void widget('w', { readyWhen: () => true }), { for: tool })).rejects.toThrow(
        /\.ts:\d+: w: .*cannot run a function/,
      ));

    test('a need in another cluster', () => {
      const instances = [
        instance('a', maps(), { context: 'x' }),
        instance('b', maps(), { context: 'y', needs: ['a'] }),
      ];
      return expect(filesOf(instances, { for: tool })).rejects.toThrow('cannot wait for another cluster');
    });

    test('a shared object that waits for what is not', () => {
      const body = () => void configMap('s', { metadata: { name: 's' } }, { shared: true, dependsOn: widget('w') });
      return expect(filesOf([instance('a', body), instance('b', body)], { for: tool })).rejects.toThrow('wait for w');
    });
  });
});

/** A claim that binds only once it is used, and a ConfigMap that comes late, both for pods that no edge ties to them. */
function release() {
  const migrate = simpleJob('migrate', { image: 'a' }, { dependsOn: simpleDeployment('db', { image: 'a' }) });
  const data = volumeClaim('data', { size: '1Gi' });
  simpleDeployment('web', { image: 'a', mounts: { '/data': data } }, { dependsOn: migrate });
  const { name } = configMap('late', {}, { dependsOn: migrate }).metadata;
  simpleDeployment('worker', { image: 'a', env: { A: { configMapKeyRef: { name, key: 'a' } } } });
  configMap('free', {});
}
const ROUNDS = { 'a-db': 0, 'a-free': 0, 'a-migrate': 1, 'a-data': 2, 'a-web': 2, 'a-late': 2, 'a-worker': 2 };

function marked() {
  configMap('plain', {});
  configMap('kept', { metadata: { annotations: { [OPTIONS]: 'Validate=false, Prune=confirm' } } }, { keep: true });
  configMap('protected', {}, { protect: true, replaceable: true });
  configMap('large', { data: { text: '${A}'.repeat(60_000) } });
  volumeClaim('claim', { size: '1Gi' }, { replaceable: true });
}

describe('Argo CD gets', () => {
  const argocd = { for: 'argocd' };
  const wavesOf = (rendered) => {
    const waves = Object.entries(annotationsOf(rendered, WAVE)).filter(([, wave]) => wave);
    return Object.fromEntries(waves.map(([name, wave]) => [name, Number(wave)]));
  };

  test('waves from the graph, none of which waits for a later one', async () => {
    expect(wavesOf(await alone(release, argocd))).toEqual(ROUNDS);
  });

  test('waves for needs, with definitions after what their first instance needs', async () => {
    const instances = [
      instance('kro', maps('c'), { namespace: 'system', createNamespace: true }),
      { composition: Live, name: 'one', via: kro, needs: ['kro'] },
      { composition: Live, name: 'two', via: kro, needs: ['one'] },
    ];
    const rendered = await filesOf(instances, argocd);
    expect(wavesOf(rendered)).toEqual({ system: -100, 'kro-c': 0, 'app.example.com': 900, one: 1000, two: 2000 });
    expect(annotationsOf(rendered, OPTIONS).one).toBe('SkipDryRunOnMissingResource=true');
  });

  test("an object's own wave, unless that contradicts the graph", async () => {
    const inWave = (id, wave, dependsOn?) =>
      configMap(id, { metadata: { annotations: { [WAVE]: wave } } }, { dependsOn });
    const early = await alone(() => void inWave('own', '-1', configMap('before', {})), argocd);
    expect(wavesOf(early)).toEqual({ 'a-before': -2, 'a-own': -1 });
    await expect(alone(() => void inWave('b', '1', inWave('a', '1')), argocd)).rejects.toThrow('must come after a');
    const beyond = [instance('a', () => void inWave('a', '5000')), instance('b', maps('c'), { needs: ['a'] })];
    await expect(filesOf(beyond, argocd)).rejects.toThrow('not after the last');
  });

  test('sync options', async () => {
    expect(annotationsOf(await alone(marked, argocd), OPTIONS)).toEqual({
      'a-plain': undefined,
      'a-kept': 'Validate=false,Prune=false,Delete=false',
      'a-protected': 'Prune=false,Delete=false',
      'a-large': 'ServerSideApply=true',
      'a-claim': 'Prune=false,Delete=false',
    });
  });

  test('health checks for our kinds and for what is waited for, and no others', async () => {
    const others = () => {
      configMap('c', {}, { dependsOn: widget('w') });
      resource('leaf', { apiVersion: 'cert-manager.io/v1', kind: 'Certificate' });
    };
    const instances = [instance('a', others), { composition: Live, name: 'b', via: kro }];
    const objects = Object.entries(objectsIn(await filesOf(instances, argocd)));
    const keys = objects.filter(([path]) => path.startsWith('_argocd/')).flatMap(([, { data }]) => Object.keys(data));
    expect(keys.map((key) => key.replace('resource.customizations.', '')).sort()).toEqual([
      'health.acme.io_Widget',
      'health.example.com_App',
      'health.kro.run_ResourceGraphDefinition',
      'useOpenLibs.acme.io_Widget',
      'useOpenLibs.kro.run_ResourceGraphDefinition',
    ]);
  });
});

describe('Flux gets', () => {
  const flux = { for: 'flux' };
  const kustomizationsOf = (rendered) =>
    Object.fromEntries(
      Object.entries(byName(rendered)).flatMap(([name, { kind, spec }]) =>
        kind === 'Kustomization' ? [[name, spec]] : [],
      ),
    );

  test('a Kustomization for each round, which depends on the one before', async () => {
    const rendered = await alone(release, { ...flux, fluxPath: 'deploy/', fluxSource: 'OCIRepository/apps' });
    const staged = Object.entries(objectsIn(rendered)).filter(([path]) => path.startsWith('a/'));
    const rounds = staged.map(([path, { metadata }]) => [metadata.name, /stage-(\d)/.exec(path)[1] - 1]);
    expect(Object.fromEntries(rounds)).toEqual(ROUNDS);
    expect(kustomizationsOf(rendered)).toMatchObject({
      'default.a': { path: './deploy/a/stage-1', sourceRef: { kind: 'OCIRepository', name: 'apps' }, wait: true },
      'default.a.stage-2': { path: './deploy/a/stage-2', dependsOn: [{ name: 'default.a' }], prune: true },
      'default.a.stage-3': { dependsOn: [{ name: 'default.a.stage-2' }] },
    });
  });

  test('definitions apart from their instances, and needs as dependsOn', async () => {
    const instances = [
      instance('a', release),
      instance('empty', maps(), { needs: ['a'] }),
      { composition: Live, name: 'b', via: crossplane, needs: ['empty'], definitionOptions: { image: 'r.io/f:1' } },
    ];
    const all = kustomizationsOf(await filesOf(instances, flux));
    const [runtime, definition, composition] = Object.keys(all).filter((name) => name.startsWith('common.'));
    const names = ({ dependsOn }) => dependsOn.map(({ name }) => name);
    expect(names(all[definition])).toEqual(['default.a.stage-3']);
    expect(names(all['default.b'])).toEqual([runtime, composition, 'default.a.stage-3']);
    const kinds = [runtime, definition, 'default.b'].map((name) => all[name].healthCheckExprs[0].kind);
    expect(kinds).toEqual(['Function', 'CompositeResourceDefinition', 'App']);
  });

  test('annotations', async () => {
    const objects = byName(await alone(marked, flux));
    const marks = (name) =>
      Object.keys(objects[name].metadata.annotations ?? {}).flatMap((key) => key.split('fluxcd.io/')[1] ?? []);
    expect(['plain', 'kept', 'protected', 'large', 'claim'].map((id) => marks(`a-${id}`))).toEqual([
      [],
      ['prune'],
      ['prune'],
      ['substitute'],
      ['prune', 'force'],
    ]);
  });

  test('no wait for what is ready once it exists', async () => {
    const body = () => void [configMap('c', {}), volumeClaim('idle', { size: '1Gi' }, { readyWhen: 'exists' })];
    const { wait, healthChecks } = kustomizationsOf(await alone(body, flux))['default.a'];
    expect([wait, healthChecks.map(({ name }) => name)]).toEqual([undefined, ['a-c']]);
  });

  test('no expression for an object that needs no status', async () => {
    const repository = { apiVersion: 'source.toolkit.fluxcd.io/v1', kind: 'HelmRepository', spec: { type: 'oci' } };
    const rendered = await alone(() => void resource('charts', repository), flux);
    expect(kustomizationsOf(rendered)['default.a']).not.toHaveProperty('healthCheckExprs');
  });

  test('no wait for a Rollout, whose status it cannot read', async () => {
    const rollout = (options) => () =>
      void resource('r', { apiVersion: 'argoproj.io/v1alpha1', kind: 'Rollout' }, options);
    await expect(alone(rollout(), flux)).rejects.toThrow(/\.ts:\d+: r: Flux cannot read/);
    const { wait, healthChecks } = kustomizationsOf(await alone(rollout({ readyWhen: 'exists' }), flux))['default.a'];
    expect([wait, healthChecks]).toEqual([undefined, []]);
  });

  test.each([{ fluxSource: 'Git/a' }, { fluxPath: 'a/../../b' }, { fluxPath: '/a' }])('no %j', (options) =>
    expect(alone(maps('c'), { ...flux, ...options })).rejects.toMatchObject({ code: 'invalid-option' }),
  );
});
