import { edit, resource } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { helmChart } from '@trivet/manifests';
import { describe, expect, test } from 'vitest';
import { failureOf, widgetDefinition } from '../packages/direct/test/support.js';
import { chartOf, configMapOf, hook, jobOf, secretOf, useCharts, withChart } from './charts/support.js';

const { client, fresh } = await useCharts();

const main = configMapOf('main', { version: '{{ .Values.version | quote }}' });
const gone = { policy: 'hook-succeeded' };

describe('hooks', () => {
  test('run at the events, in the order and with the deletions that they have under Helm', async () => {
    const chart = chartOf({
      main,
      account: configMapOf('account', {}, hook('pre-install, Pre-Upgrade', { weight: '-5', ...gone })),
      b: jobOf('b', hook('pre-install,pre-upgrade'), 'task:{{ .Values.version }}'),
      a: configMapOf('a', {}, hook('pre-install,pre-upgrade', { policy: 'before-hook-creation, Hook-Succeeded' })),
      late: configMapOf('late', {}, hook('pre-install', { weight: '10', ...gone })),
      upgraded: configMapOf('upgraded', {}, hook('pre-upgrade,post-upgrade', { weight: '9' })),
      installed: jobOf('installed', hook('post-install', gone)),
      back: configMapOf('back-{{ .Values.version }}', {}, hook('pre-rollback,post-rollback', gone)),
      bye: jobOf('bye', hook('pre-delete', gone)),
      swept: configMapOf('swept', {}, hook('post-delete')),
      old: configMapOf('old', {}, hook('crd-install')),
      probe: jobOf('probe-{{ randAlphaNum 5 | lower }}', hook('test')),
    });
    const [ours, helms] = [await fresh(), await fresh()];
    const journals = [await ours.journal(), await helms.journal()];
    const steps = [
      [() => ours.deploy(withChart(chart, { version: 1 })), ['install', 'web', chart, '--set=version=1']],
      [() => ours.deploy(withChart(chart, { version: 2 })), ['upgrade', 'web', chart, '--set=version=2']],
      [() => ours.rollback(), ['rollback', 'web']],
      [() => ours.remove(), ['uninstall', 'web']],
    ];
    const seen = [];
    for (const [act, args] of steps) {
      await Promise.all([act(), helms.helm(...args)]);
      const [actual, expected] = await Promise.all(journals.map((journal) => journal()));
      expect(actual, args[0]).toEqual(expected);
      seen.push(actual.join(' '));
    }
    expect(seen).toEqual([
      '+account +a +b +late -late -a -account +main +installed -installed',
      '+account +a -b +b +upgraded -a -account ~main -upgraded +upgraded',
      '+back-1 -back-1 ~main +back-1 -back-1',
      '+bye -bye -main +swept',
    ]);
    expect(ours.warnings()).toMatch(
      /hooks whose policy does not delete them stay: Job \S+\/b, ConfigMap \S+\/upgraded/,
    );
  });

  test('run only when the release changes, as diff says', async () => {
    const it = await fresh();
    const chart = chartOf({ main, migrate: configMapOf('migrate', {}, hook('pre-install,pre-upgrade,post-upgrade')) });
    const body = (label, other) => () => {
      const set = helmChart('chart', { chart, values: { version: 1 } });
      edit(set['configmap-main'], (draft) => {
        draft.data.label = label;
      });
      configMap('other', { data: { other } });
    };
    async function hooksOf(wanted) {
      const { entries, changed } = await it.diff(wanted);
      await it.deploy(wanted);
      const runs = it.hookRuns();
      expect(entries.flatMap(({ hook, object }) => (hook ? `${hook} ${object.name}` : []))).toEqual(runs);
      return { runs, changed };
    }
    const upgrade = { runs: ['pre-upgrade migrate', 'post-upgrade migrate'], changed: true };

    expect(await hooksOf(body('a', 'a'))).toEqual({ runs: ['pre-install migrate'], changed: true });
    expect(await hooksOf(body('a', 'a'))).toEqual({ runs: [], changed: false });
    expect(await it.history()).toEqual(['1 deployed']);
    expect(await hooksOf(body('a', 'b'))).toEqual({ runs: [], changed: true });
    expect(await hooksOf(body('b', 'b'))).toEqual(upgrade);
    await it.patch('ConfigMap', 'main', { data: { label: 'drifted' } }, { fieldManager: 'kubectl-edit' });
    expect(await hooksOf(body('b', 'b'))).toEqual({ runs: [], changed: true });
    await it.kubectl(['delete', 'configmap', 'main']);
    expect(await hooksOf(body('b', 'b'))).toEqual(upgrade);
  });

  test('one that fails stops the deploy before the objects, and runs again the next time', async () => {
    const it = await fresh();
    const chart = chartOf({
      main,
      account: configMapOf('account', {}, hook('pre-install', { weight: '-1', ...gone })),
      migrate: jobOf('migrate', hook('pre-install', gone), '{{ .Values.image }}'),
      bye: jobOf('bye', hook('pre-delete', { policy: 'hook-failed' }), 'simulated.invalid/crashing'),
    });
    const error = await failureOf(it.deploy(withChart(chart, { image: 'simulated.invalid/crashing' })));
    expect(error).toMatchObject({ code: 'hook-failed', id: 'chart/hook/job-migrate' });
    expect([await it.names('ConfigMap'), await it.names('Job')]).toEqual([[], ['migrate']]);

    await it.deploy(withChart(chart, { image: 'task:1' }));
    expect([await it.names('ConfigMap'), await it.names('Job')]).toEqual([['main'], []]);

    expect((await failureOf(it.remove())).message).toMatch(/pre-delete hook Job \S+bye failed.*`hooks: false`/s);
    expect([await it.names('ConfigMap'), await it.names('Job')]).toEqual([['main'], []]);
    await it.remove({ hooks: false });
    expect(await it.names('ConfigMap')).toEqual([]);
  });

  test('delete hooks run for a chart that leaves the composition, but not for one that gets another id or loses its hooks', async () => {
    const it = await fresh();
    const chart = chartOf({ main, bye: configMapOf('bye', {}, hook('pre-delete,post-delete', gone)) });
    await it.deploy(withChart(chart));
    await it.deploy(() => void helmChart('renamed', { chart, releaseName: 'web' }));
    await it.deploy(withChart(chart, {}, { hooks: 'skip' }));
    await it.deploy(withChart(chart));
    expect(it.hookRuns()).toEqual([]);

    const { entries } = await it.diff(() => {});
    expect(entries.map(({ action, hook }) => hook ?? action)).toEqual(['prune', 'pre-delete', 'post-delete']);
    await it.deploy(() => {});
    expect(it.hookRuns()).toEqual(['pre-delete bye', 'post-delete bye']);
  });

  test('a chart that was deployed without its hooks is upgraded, not installed again', async () => {
    const it = await fresh();
    const chart = chartOf({ main, both: configMapOf('both', {}, hook('pre-install,pre-upgrade')) });
    await it.deploy(withChart(chart, {}, { hooks: 'skip' }));
    await it.deploy(withChart(chart));
    expect(it.hookRuns()).toEqual(['pre-upgrade both']);
  });

  test.each(['run', 'skip', 'include'])('an object may be both a hook and an ordinary one, with %s', async (hooks) => {
    const it = await fresh();
    const chart = chartOf({ main, early: configMapOf('main', {}, hook('pre-install,pre-upgrade', gone)) });
    await it.deploy(withChart(chart, { version: 1 }, { hooks }));
    const { uid } = (await it.get('ConfigMap', 'main')).metadata;
    await it.deploy(withChart(chart, { version: 2 }, { hooks }));
    expect(await it.get('ConfigMap', 'main')).toMatchObject({ metadata: { uid }, data: { version: '2' } });
  });

  test("a hook takes the place of neither somebody else's object nor a claim", async () => {
    const it = await fresh();
    const claim = `apiVersion: v1\nkind: PersistentVolumeClaim
metadata: {name: data, annotations: ${JSON.stringify(hook('pre-install,pre-upgrade'))}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`;
    const chart = chartOf({ main, claim, taken: configMapOf('taken', {}, hook('post-upgrade')) });
    await it.deploy(withChart(chart, { version: 1 }));
    const { uid } = (await it.get('PersistentVolumeClaim', 'data')).metadata;
    await it.kubectl(['create', 'configmap', 'taken', '--from-literal=a=b']);
    expect(await failureOf(it.deploy(withChart(chart, { version: 2 })))).toMatchObject({ code: 'foreign' });
    expect((await it.get('PersistentVolumeClaim', 'data')).metadata.uid).toBe(uid);
    expect((await it.get('ConfigMap', 'taken')).data).toEqual({ a: 'b' });
  });

  test("hooks come within the life of the release's namespace, and before what depends on the chart", async () => {
    const it = await fresh();
    const namespace = `${it.namespace}-other`;
    const chart = chartOf({
      main,
      first: configMapOf('first', {}, hook('pre-install,post-delete')),
      last: jobOf('last', hook('post-install')).replace('name: last', 'generateName: last-'),
    });
    await it.deploy(() => {
      const dependsOn = helmChart('chart', { chart, namespace });
      configMap('after', {}, { dependsOn });
      resource('home', { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
    });
    const done = it.events.filter(({ type, hook }) => hook || type === 'applied').map(({ object }) => object.name);
    expect(done).toEqual([namespace, 'first', 'main', 'last-hook', 'it-after']);

    it.events.length = 0;
    expect((await it.remove()).left).toEqual([]);
    expect(it.hookRuns()).toEqual(['post-delete first']);
  });
});

test('two instances of a chart share its crds folder, which outlasts both', async () => {
  const [one, other] = [await fresh(), await fresh()];
  const crd = widgetDefinition(one.group);
  const chart = chartOf({ main }, { 'crds/widget.yaml': JSON.stringify(crd) });
  for (const it of [one, other]) await it.deploy(withChart(chart));
  for (const it of [one, other]) await it.remove();
  expect(await client.get({ ...crd, name: crd.metadata.name })).toMatchObject({ kind: 'CustomResourceDefinition' });
});

test("a release that is adopted keeps its password, and Helm's uninstall takes only what the composition lacks", async () => {
  const it = await fresh();
  const chart = chartOf({
    main,
    login: secretOf('login', { password: '{{ randAlphaNum 20 | b64enc }}' }),
    extra: `{{ if .Values.extra }}\n${configMapOf('extra')}{{ end }}`,
    setup: configMapOf('setup', {}, hook('pre-install,pre-upgrade,pre-delete', gone)),
  });
  await it.helm('install', 'web', chart, '--set=extra=true');
  await it.helm('upgrade', 'web', chart, '--set=extra=true');
  const login = await it.secret('login');

  await it.diff(withChart(chart), { foreign: 'adopt' });
  expect(it.warnings()).toMatch(/release web has objects that the composition lacks.*\n.*ConfigMap \S+\/extra$/m);
  it.events.length = 0;
  await it.deploy(withChart(chart), { foreign: 'adopt' });
  expect(it.warnings()).toMatch(/composition lacks.*\n.*extra\n.*"helm uninstall web -n \S+" leaves that alone/);
  expect(it.hookRuns()).toEqual(['pre-upgrade setup']);

  const journal = await it.journal();
  await it.helm('rollback', 'web', '1');
  await it.helm('uninstall', 'web');
  expect(await journal()).toEqual(['-extra']);
  expect(await it.secret('login')).toEqual(login);
  expect((await it.diff(withChart(chart))).changed).toBe(false);
});
