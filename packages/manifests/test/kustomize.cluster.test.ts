import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { edit, render } from '@trivet/core';
import { deployment } from '@trivet/kinds';
import { kustomize, pick } from '@trivet/manifests';
import { findTool } from '@trivet/testing';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { define, folderOf } from './scratch.js';

const [program, kubectl] = await Promise.all([findTool('kustomize'), findTool('kubectl')]);
beforeEach(() => void vi.stubEnv('TRIVET_KUSTOMIZE', program));
afterEach(() => void vi.unstubAllEnvs());

const files = {
  'base/kustomization.yaml': 'resources: [web.yaml]\nconfigMapGenerator: [{ name: settings, envs: [.env] }]',
  'base/.env': 'MODE=yes\n',
  'base/web.yaml': `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  template:
    spec:
      containers: [{ name: web, image: web, envFrom: [{ configMapRef: { name: settings } }] }]`,
  'prod/kustomization.yml': 'resources: [../base]\nnamePrefix: prod-\nimages: [{ name: web, newTag: "1.10" }]',
};

const renderOf = (folder, more = (_set) => {}) =>
  render(
    define(() => more(kustomize('shop', folder))),
    { name: 'a', namespace: 'team' },
  );

test('an overlay becomes resources that can be picked and edited', () => {
  const { resources, objects } = renderOf(join(folderOf(files), 'prod'), (set) => {
    edit(pick(set, deployment, 'prod-web'), (draft) => {
      draft.spec.replicas = 3;
    });
  });
  const settings = objects.find(({ kind }) => kind === 'ConfigMap');
  expect(settings).toMatchObject({ metadata: { namespace: 'team' }, data: { MODE: 'yes' } });
  const containers = [{ image: 'web:1.10', envFrom: [{ configMapRef: { name: settings.metadata.name } }] }];
  expect(resources['shop/deployment-prod-web'].spec).toMatchObject({ replicas: 3, template: { spec: { containers } } });
});

test('a change to a file of a base is seen', () => {
  const folder = folderOf(files);
  const mode = () => renderOf(join(folder, 'prod')).objects.find(({ data }) => data).data.MODE;
  expect(mode()).toBe('yes');
  writeFileSync(join(folder, 'base/.env'), 'MODE=no\n');
  expect(mode()).toBe('no');
});

test('kubectl does as well, and without either the error says what to install', () => {
  const expected = renderOf(join(folderOf(files), 'prod')).objects;
  const bin = folderOf({});
  vi.stubEnv('TRIVET_KUSTOMIZE', '');
  vi.stubEnv('PATH', bin);
  const folder = join(folderOf(files), 'prod');
  expect(() => renderOf(folder)).toThrow(/no program "kustomize" or "kubectl"\.\nInstall/);
  symlinkSync(kubectl, join(bin, 'kubectl'));
  expect(renderOf(folder).objects).toEqual(expected);
});

test.each([
  ['no kustomization', { 'a.yaml': '' }, /is no folder with a kustomization\.yaml/],
  ['a missing file', { 'kustomization.yaml': 'resources: [gone.yaml]' }, /could not build.*gone\.yaml/s],
  ['no objects', { 'kustomization.yaml': 'namePrefix: a-\nresources: []' }, /builds no object/],
  ['a chart', { 'kustomization.yaml': 'helmCharts: [{ name: redis }]' }, /with helmChart/],
  ['itself as a base', { 'kustomization.yaml': 'resources: [.]' }, /could not build/],
])('refuses a folder with %s, at the line of the call', (_, content, message) => {
  const folder = folderOf(content);
  expect(() => renderOf(folder)).toThrow(message);
  expect(() => renderOf(folder)).toThrow(/kustomize\.cluster\.test\.ts:\d+: shop: /);
});
