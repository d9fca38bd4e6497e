import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { runInThisContext } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { render } from '@trivet/core';
import { secret } from '@trivet/kinds';
import { findTool, simulate } from '@trivet/testing';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { crane, startRegistry } from '../../oci/test/registry.js';
import { embedManifests, helmChart } from '../src/index.js';
import { define, folderOf } from './scratch.js';

const helm = await findTool('helm');
const registry = await startRegistry();
beforeEach(() => {
  vi.stubEnv('TRIVET_HELM', helm);
  const home = folderOf({});
  for (const name of ['TRIVET_CACHE_DIR', 'HELM_CACHE_HOME', 'HELM_CONFIG_HOME', 'HELM_DATA_HOME', 'DOCKER_CONFIG'])
    vi.stubEnv(name, home);
});
afterEach(() => void vi.unstubAllEnvs());

const chartOf = (templates, more = {}) =>
  folderOf({
    'Chart.yaml': 'apiVersion: v2\nname: sample\nversion: 1.0.0\n',
    'templates/all.yaml': templates.join('\n---\n'),
    ...more,
  });
const configMap = (data) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\ndata:\n  ${data}`;
const job = (name, annotations) =>
  JSON.stringify({ apiVersion: 'batch/v1', kind: 'Job', metadata: { name, annotations } });
const hook = (name, event, weight?) => job(name, { 'helm.sh/hook': event, 'helm.sh/hook-weight': weight });
const objectsOf = (options) =>
  render(
    define(() => void helmChart('chart', typeof options === 'function' ? options() : options)),
    { name: 'app', namespace: 'shop' },
  ).objects;

test('values reach the chart as data, and the release follows the instance', () => {
  const chart = chartOf([configMap('values: {{ toJson .Values | quote }}\n  home: {{ .Release.Namespace }}')]);
  const values = { flag: 'yes', mode: '0644', text: 'a,b=c {{ x }}' };
  expect(objectsOf({ chart, values })).toEqual([
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'app-chart', namespace: 'shop' },
      data: { values: JSON.stringify(values), home: 'shop' },
    },
  ]);
});

test('the paths of a chart and its values start at the file that makes the call', () => {
  const folder = chartOf([configMap('word: {{ .Values.word }}')], { 'mine.yaml': 'word: near' });
  const chart = relative(import.meta.dirname, folder);
  expect(objectsOf({ chart, valuesFiles: [join(chart, 'mine.yaml')] })).toMatchObject([{ data: { word: 'near' } }]);
  expect(() => objectsOf({ chart: './absent' })).toThrow(`${join(import.meta.dirname, 'absent')} does not exist`);
});

test('a changed chart is rendered again', () => {
  const chart = chartOf([configMap('a: one')]);
  expect(objectsOf({ chart })[0].data).toEqual({ a: 'one' });
  writeFileSync(join(chart, 'templates/more.yaml'), job('more', {}));
  expect(objectsOf({ chart })).toHaveLength(2);
});

test('CRDs are declared unless turned off', () => {
  const crd = 'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: as.example.com}';
  const chart = chartOf([], { 'crds/a.yaml': crd });
  expect(objectsOf({ chart })).toMatchObject([{ metadata: { name: 'as.example.com' } }]);
  expect(objectsOf({ chart, includeCrds: false })).toEqual([]);
});

test('hooks are refused, skipped or put in order, and tests are left out', () => {
  const chart = chartOf([
    job('main', {}),
    hook('second', 'pre-install, pre-upgrade', '10'),
    hook('first', 'pre-install', '-1'),
    hook('last', 'post-upgrade'),
    hook('cleanup', 'pre-delete'),
    hook('probe', 'test'),
  ]);
  expect(() => objectsOf({ chart, hooks: 'refuse' })).toThrow('can run: job-cleanup (pre-delete), job-first');
  expect(objectsOf({ chart })).toMatchObject([{ metadata: { name: 'main' } }]);
  expect(objectsOf({ chart, hooks: 'skip' })).toMatchObject([{ metadata: { name: 'main' } }]);

  const app = simulate(define(() => void helmChart('c', { chart, hooks: 'include' })));
  for (const [index, name] of ['first', 'second', 'main', 'last'].entries()) {
    expect(Object.keys(app.objects)).toHaveLength(index + 1);
    app.markReady(`c/job-${name}`);
  }
  expect(app.ready).toBe(true);
});

test("what the chart marks as kept outlives the chart's other objects", () => {
  const templates = [
    '{{ if .Values.both }}',
    job('kept', { 'helm.sh/resource-policy': 'keep' }),
    job('gone', {}),
    '{{ end }}',
  ];
  const chart = chartOf(templates);
  let both = true;
  const app = simulate(define(() => void helmChart('c', { chart, values: { both } })));
  both = false;
  expect(Object.keys(app.update({}).objects)).toEqual(['c/job-kept']);
});

test('says why there is nothing to render', () => {
  expect(() => objectsOf({ chart: chartOf(['{{ required "give a host" .Values.host }}']) })).toThrow('give a host');
  expect(() => objectsOf({ chart: './absent' })).toThrow('absent does not exist');
  expect(() => objectsOf({ chart: 'oci://127.0.0.1:1/sample' })).toThrow('Give version');
  vi.stubEnv('TRIVET_HELM', join(chartOf([]), 'helm'));
  expect(() => objectsOf({ chart: chartOf([]) })).toThrow('Install Helm');
});

test('a chart with fixed settings is embedded, and then needs no Helm', () => {
  const chart = chartOf([configMap('a: one')]);
  const embed = (options) =>
    embedManifests(() => {
      for (const name of ['one', 'other'])
        render(
          define(() => void helmChart('chart', { chart, ...options })),
          { name },
        );
    });
  expect(() => embed({})).toThrow('rendered differently for each instance');

  const fixed = { releaseName: 'fixed', namespace: 'fixed' };
  onTestFinished(() => void Reflect.deleteProperty(globalThis, Symbol.for('trivet.manifests.v1')));
  runInThisContext(embed(fixed));
  vi.stubEnv('TRIVET_HELM', join(chart, 'no-helm'));
  expect(objectsOf({ chart, ...fixed })).toMatchObject([{ metadata: { name: 'fixed' }, data: { a: 'one' } }]);
});

test('a chart comes from a repository in the version that is asked for, and then from the cache', async () => {
  const folder = folderOf({});
  const chart = chartOf([configMap('version: {{ .Chart.Version }}')]);
  for (const version of ['1.0.0', '2.0.0']) execFileSync(helm, ['package', chart, '--version', version, '-d', folder]);
  execFileSync(helm, ['repo', 'index', folder]);
  // In a thread of its own, since rendering blocks this one.
  const server = new Worker(
    `const { parentPort, workerData } = require('node:worker_threads');
    const server = require('node:http')
      .createServer(({ url }, response) => response.end(require('node:fs').readFileSync(workerData + url)))
      .listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));`,
    { eval: true, workerData: folder },
  );
  onTestFinished(() => void server.terminate());
  const [port] = await once(server, 'message');
  const remote = { chart: 'sample', repo: `http://127.0.0.1:${port}`, version: '1.0.0' };
  expect(objectsOf(remote)).toMatchObject([{ data: { version: '1.0.0' } }]);
  expect(objectsOf({ ...remote, version: '>1' })).toMatchObject([{ data: { version: '2.0.0' } }]);

  await server.terminate();
  expect(objectsOf({ ...remote, releaseName: 'other' })).toMatchObject([{ metadata: { name: 'other' } }]);
  expect(() => objectsOf({ ...remote, version: '2.0.0' })).toThrow('Helm could not fetch sample');
});

test('a chart comes from a registry and then from the cache, with what its packed subchart makes up', async () => {
  const chart = chartOf([]);
  const inner = chartOf([configMap('word: {{ randAlpha 12 }}')], {
    'Chart.yaml': 'apiVersion: v2\nname: inner\nversion: 1.0.0',
  });
  execFileSync(helm, ['package', inner, '-d', join(chart, 'charts')]);
  const folder = folderOf({});
  execFileSync(helm, ['package', chart, '-d', folder]);
  execFileSync(helm, ['push', join(folder, 'sample-1.0.0.tgz'), `oci://${registry}/charts`, '--plain-http'], {
    stdio: 'ignore',
  });

  const remote = { chart: `oci://${registry}/charts/sample`, version: '1.0.0' };
  const rendered = render(
    define(() => void helmChart('chart', remote)),
    { name: 'app' },
  );
  expect(rendered.objects).toMatchObject([{ data: { word: expect.stringMatching(/^(?!qqqq)[a-z]{12}$/i) } }]);
  expect(rendered.notes).toEqual([expect.stringContaining('makes up values')]);

  await crane('delete', `${registry}/charts/sample:1.0.0`);
  expect(objectsOf({ ...remote, releaseName: 'other' })).toMatchObject([{ metadata: { name: 'other' } }]);
});

test('the cache shows no value, and a damaged archive is named', () => {
  const chart = chartOf([configMap('word: {{ .Values.word }}')]);
  objectsOf({ chart, values: { word: 'swordfish' } });
  const folder = join(process.env.TRIVET_CACHE_DIR, 'rendered');
  const entries = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'));
  expect(entries.length).toBeGreaterThan(0);
  expect(entries.join()).not.toContain('swordfish');

  const archive = join(folderOf({ 'chart.tgz': '<html>Not found</html>' }), 'chart.tgz');
  expect(() => objectsOf({ chart: archive })).toThrow('chart.tgz is no chart');
});

test.each([
  ['is in a Secret', 'word', '{{ fail (printf "weak: %s" (urlquery .Values.word)) }}'],
  ['is named like one', 'rootPassword', '{{ fail (printf "weak: %q" .Values.rootPassword) }}'],
])("Helm's error does not show a value that %s", (_, key, template) => {
  const value = 'p@ss "word"';
  const chart = chartOf([template]);
  const options = () => {
    if (key === 'word') secret('login', { stringData: { value } });
    return { chart, values: { [key]: value } };
  };
  expect(() => objectsOf(options)).toThrow(/weak: "?\*\*\*"?\n/);
});
