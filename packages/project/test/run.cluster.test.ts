import { createClient } from '@trivet/client';
import { resource } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { helmChart } from '@trivet/manifests';
import { defineProject, deployProject, diffProject, renderProject } from '@trivet/project';
import { findTool, startControlPlane } from '@trivet/testing';
import { afterAll, describe, expect, test } from 'vitest';
import { widgetDefinition } from '../../direct/test/support.js';
import { failureOf, filesOf, folderOf, instance, objectsIn } from './support.js';

const { kubeconfig, stop } = await startControlPlane();
const client = await createClient({ kubeconfig });
afterAll(() => {
  client.close();
  return stop();
});

const options = { connection: { kubeconfig }, timeoutMs: 60_000 };
const configMapCalled = (name) => client.get({ apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default', name });
const statesOf = (outcomes) => Object.fromEntries(outcomes.map(({ instance, state }) => [instance, state]));

describe.concurrent('on a cluster', () => {
  test('a policy judges a live value before its object is written', async () => {
    const body = () => void configMap('copy', { data: { uid: configMap('source', {}).metadata.uid } });
    const project = defineProject({
      instances: [instance('live', body), instance('after-live', () => {}, { needs: ['live'] })],
      policies: [({ manifest }) => manifest.data?.uid?.includes('-') && 'It holds a UID.'],
    });
    const outcomes = await deployProject(project, options);
    expect(statesOf(outcomes)).toEqual({ live: 'failed', 'after-live': 'skipped' });
    expect(outcomes[0].error.message).toMatch(/run.cluster.test.ts:\d+: copy: It holds a UID/);
    expect(await configMapCalled('live-source')).toBeDefined();
    expect(await configMapCalled('live-copy')).toBeUndefined();
  });

  test('instances that need nothing of each other run at once', async () => {
    // Each reads what the other makes, so that one after the other would never end.
    const reading = (other) => () => {
      configMap('own', {});
      configMap('copy', { data: { uid: configMap.external('other', { name: `${other}-own` }).metadata.uid } });
    };
    const project = defineProject({
      instances: [instance('left', reading('right')), instance('right', reading('left'))],
    });
    expect(statesOf(await deployProject(project, options))).toEqual({ left: 'done', right: 'done' });
  });

  test('a kind, or a new field of it, may come with an instance that is needed', async () => {
    const withField = (field) => {
      const spec = { type: 'object', properties: { [field]: { type: 'string' } } };
      const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
      const crd = widgetDefinition('later.example.com', { schema });
      const operator = () => void resource('crd', { ...crd, spec: { ...crd.spec, scope: 'Cluster' } });
      const user = () =>
        void resource('w', { apiVersion: 'later.example.com/v1', kind: 'Widget', spec: { [field]: 'a' } });
      return defineProject({
        instances: [instance('user', user, { needs: ['operator'] }), instance('operator', operator)],
      });
    };
    const actionsFor = async (field) =>
      (await diffProject(withField(field), options)).map(({ result, error }) => error ?? result.entries[0].action);
    expect(await actionsFor('size')).toEqual(['unknown', 'create']);
    expect(statesOf(await deployProject(withField('size'), options))).toEqual({ user: 'done', operator: 'done' });
    expect(await actionsFor('size')).toEqual(['unchanged', 'unchanged']);
    expect(await actionsFor('colour')).toEqual(['update', 'update']);
  });

  test('one object is refused in two instances whose contexts lead to one cluster', async () => {
    const body = () => void configMap('c', { metadata: { name: 'wanted' } });
    const project = defineProject({
      instances: [instance('one', body), instance('two', body, { context: 'trivet-local', namespace: 'default' })],
    });
    expect((await failureOf(() => deployProject(project, options))).code).toBe('claimed-twice');
    expect(await configMapCalled('wanted')).toBeUndefined();
  });
});

describe('a chart', async () => {
  process.env.TRIVET_HELM = await findTool('helm');
  const chartOf = (template) =>
    folderOf({ 'Chart.yaml': 'apiVersion: v2\nname: c\nversion: 1.0.0\n', 'templates/all.yaml': template });
  const hook = `{ apiVersion: v1, kind: ConfigMap, metadata: { name: early, annotations: { helm.sh/hook: pre-install } },
    data: { text: "{{ .Values.text }}" } }`;
  const withHook = (textOf, more = {}) => {
    const chart = chartOf(hook);
    return instance('hooked', () => void helmChart('c', { chart, values: { text: textOf() }, ...more }));
  };
  const noDashes = ({ manifest }) => manifest.data?.text?.includes('-') && 'It has a dash.';

  test('has its hooks judged by policies, at once or when their values are known', async () => {
    const deploy = (textOf) =>
      deployProject(defineProject({ instances: [withHook(textOf)], policies: [noDashes] }), options);
    const finding = /test.ts:\d+: c\/hook\/configmap-early: It has a dash/;
    await expect(deploy(() => 'a-b')).rejects.toThrow(finding);
    const [late] = await deploy(() => configMap('source', {}).metadata.uid);
    expect(late.error.message).toMatch(finding);
    expect(await configMapCalled('early')).toBeUndefined();
  });

  test('with hooks is printed with a note, and refused as files unless they are included', async () => {
    const { notes } = await renderProject(defineProject({ instances: [withHook(() => 'a')] }));
    expect(notes).toEqual([{ instance: 'hooked', message: expect.stringContaining('hooks, which are not shown') }]);
    await expect(filesOf([withHook(() => 'a')])).rejects.toMatchObject({ code: 'helm-hooks' });
    const included = await filesOf([withHook(() => 'a', { hooks: 'include' })], { for: 'argocd' });
    // Argo CD would take it for a hook of its own, outside the waves.
    expect(Object.values(objectsIn(included))[0].metadata.annotations).not.toHaveProperty(['helm.sh/hook']);
  });

  test('that makes up a value is refused as files, as they would differ each time', async () => {
    const chart = chartOf(
      '{ apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { id: "{{ randAlpha 20 }}" } }',
    );
    const random = instance('random', () => void helmChart('c', { chart }));
    await expect(filesOf([random])).rejects.toMatchObject({ code: 'unsteady-chart' });
  });
});
