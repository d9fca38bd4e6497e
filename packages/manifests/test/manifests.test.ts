import { join } from 'node:path';
import { edit, isReady, render, scope, when } from '@trivet/core';
import { configMap, deployment, service } from '@trivet/kinds';
import { simulate } from '@trivet/testing';
import { expect, test } from 'vitest';
import { manifests, pick, pickAll, toYamlDocuments } from '../src/index.js';
import { define, folderOf } from './scratch.js';

const object = (kind, name, metadata = {}, apiVersion = kind === 'Deployment' ? 'apps/v1' : 'v1') => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
});
const fileOf = (...objects) => join(folderOf({ 'all.yaml': toYamlDocuments(objects) }), 'all.yaml');
const resourcesOf = (body) =>
  render(
    define(() => void body()),
    { name: 'app', namespace: 'shop' },
  ).resources;

test('a relative path starts at the calling file, and text stays text', () => {
  expect(resourcesOf(() => manifests('m', './fixtures/beside.yaml'))).toEqual({
    'm/configmap-beside': { ...object('ConfigMap', 'beside', { namespace: 'shop' }), data: { script: 'echo ${HOME}' } },
  });
});

test('a folder is read as kubectl reads it, a glob goes deeper, and a file counts once', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => JSON.stringify(object('ConfigMap', name)));
  const folder = folderOf({ 'a.yml': a, 'b.json': b, 'empty.yaml': '', 'README.md': '# no', 'below/c.yaml': c });
  const ids = (source) => Object.keys(resourcesOf(() => manifests('m', source))).join(' ');
  expect(ids(folder)).toBe('m/configmap-a m/configmap-b');
  expect(ids([`${folder}/**`, `${folder}/a.yml`])).toBe('m/configmap-a m/configmap-b m/configmap-c');
});

test('ids do not depend on order, and tell equal names apart', () => {
  const objects = [
    object('Service', 'web'),
    object('Service', 'web', {}, 'serving.example.com/v1'),
    object('ConfigMap', 'web', { namespace: 'a' }),
    object('ConfigMap', 'web', { namespace: 'b' }),
  ];
  const entries = (list) => Object.entries(resourcesOf(() => manifests('m', fileOf(...list))));
  expect(entries(objects.toReversed())).toEqual(entries(objects));
  expect(entries(objects).map(([id]) => id)).toEqual([
    'm/configmap-web@a',
    'm/configmap-web@b',
    'm/service-web',
    'm/service-web@serving.example.com',
  ]);
  const file = fileOf(...objects);
  const picked = (namespace) =>
    resourcesOf(() =>
      configMap('c', { data: { in: pick(manifests('m', file), configMap, 'web', namespace).metadata.namespace } }),
    );
  expect(picked('b').c.data).toEqual({ in: 'b' });
  expect(() => picked(undefined)).toThrow('Give the namespace of one of: web@a, web@b');
});

test('handles are read, edited and waited for, singly and together', () => {
  const file = fileOf(object('Deployment', 'a'), object('Deployment', 'b'), object('Service', 'a'));
  const app = simulate(
    define(() => {
      const shop = scope('outer', () => when(true, () => manifests('shop', file)));
      for (const each of pickAll(shop, deployment)) {
        edit(each, (draft) => {
          draft.metadata.labels.team = 'web';
        });
      }
      configMap('address', { data: { ip: pick(shop, service, 'a').spec.clusterIP } });
      configMap('after', {}, { dependsOn: shop });
      return { up: isReady(shop) };
    }),
  );
  expect(app.objects['outer/shop/deployment-b'].metadata.labels).toEqual({ team: 'web' });
  expect(app.objects['outer/shop/service-a'].metadata.labels).toBeUndefined();
  expect(app.objects.address.data.ip).toMatch(/^10\./);
  expect(app.markReady('outer/shop/deployment-a').stateOf('after')).toBe('blocked');
  expect(app.markReady('outer/shop/deployment-b').stateOf('after')).toBe('ready');
  expect(app.status).toEqual({ up: true });
});

test('options choose the objects, their namespace and their scope', () => {
  const file = fileOf(object('ConfigMap', 'a'), object('Secret', 'b'), object('Issuer', 'c', {}, 'example.com/v1'));
  const resources = resourcesOf(() =>
    manifests('m', file, {
      namespace: 'other',
      filter: ({ kind }) => kind !== 'Secret',
      optionsFor: ({ kind }) => (kind === 'Issuer' ? { namespaced: false } : undefined),
    }),
  );
  expect(Object.values(resources).map(({ metadata }) => metadata)).toEqual([
    { name: 'a', namespace: 'other' },
    { name: 'c' },
  ]);
});

test('an export from a cluster loses what the server had added', () => {
  const annotations = { note: 'kept', 'kubectl.kubernetes.io/last-applied-configuration': '{}' };
  const added = { uid: 'u', resourceVersion: '7', creationTimestamp: null, managedFields: [], annotations };
  const file = fileOf({ ...object('Service', 'a', added), status: { loadBalancer: {} } });
  expect(Object.values(resourcesOf(() => manifests('m', file)))).toEqual([
    object('Service', 'a', { namespace: 'shop', annotations: { note: 'kept' } }),
  ]);
});

test.each([
  ['a missing file', () => manifests('m', './absent.yaml'), 'absent.yaml does not exist'],
  ['a glob that matches nothing', () => manifests('m', './fixtures/*.yml'), 'has no .yaml, .yml or .json file'],
  ['an empty file', () => manifests('m', fileOf()), 'There is no object in'],
  ['a URL', () => manifests('m', 'http://127.0.0.1/all.yaml'), 'cannot come from a URL'],
  ['a Pending path', () => manifests('m', `./${service('s', {}).spec.clusterIP}`), 'source[0] is not known'],
  [
    'an object given twice',
    () => manifests('m', fileOf(object('Secret', 'a'), object('Secret', 'a'))),
    /all.yaml:6: .*also at .*all.yaml:1/,
  ],
  [
    'a generated name',
    () => manifests('m', fileOf(object('Pod', undefined, { generateName: 'a-' }))),
    'with generateName',
  ],
  ['a name that is a number', () => manifests('m', fileOf(object('Pod', 1))), /all.yaml:1: .*\nQuote it/],
  [
    'a misspelt name',
    () => pick(manifests('m', fileOf(object('Service', 'web'))), service, 'wbe'),
    'Did you mean "web"?',
  ],
])('refuses %s', (_, body, message) => {
  expect(() => resourcesOf(body)).toThrow(message);
});
