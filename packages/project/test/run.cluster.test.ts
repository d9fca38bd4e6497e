import { createClient } from '@trivet/client';
import { resource } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { defineProject, deployProject, diffProject } from '@trivet/project';
import { startControlPlane } from '@trivet/testing';
import { afterAll, describe, expect, test } from 'vitest';
import { widgetDefinition } from '../../direct/test/support.js';
import { failureOf, instance } from './support.js';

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
