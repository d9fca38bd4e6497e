import { spawnSync } from 'node:child_process';
import { createClient } from '@trivet/client';
import { isNamespaced, pluralOf } from '@trivet/core/kubernetes';
import { startControlPlane } from '@trivet/testing';
import { expect, onTestFinished, test } from 'vitest';
import { root } from './project.js';

test('the table has the scope and the plural of every kind that the API server can store', async () => {
  const { kubeconfig, stop } = await startControlPlane();
  onTestFinished(stop);
  const served = await (await createClient({ kubeconfig })).resources();
  const stored = served.filter(({ verbs }) => verbs.includes('list'));
  expect(stored.length).toBeGreaterThan(50);
  for (const { apiVersion, kind, namespaced, plural } of stored) {
    const type = { apiVersion, kind };
    expect({ kind, namespaced: isNamespaced(type), plural: pluralOf(type) }).toEqual({ kind, namespaced, plural });
  }
});

test('an untyped built-in kind gives the same before and after its factory is imported', () => {
  const program = `
    import { compose, render, resource } from '@trivet/core';
    import { toClusterRole } from '@trivet/crossplane';
    import { z } from 'zod';
    const results = () => {
      const app = compose({ apiVersion: 'example.com/v1', kind: 'App', spec: z.object({}) }, () => {
        const { metadata } = resource('hosts', { apiVersion: 'v1', kind: 'Endpoints' });
        resource('text', { apiVersion: 'v1', kind: 'ConfigMap', data: { uid: metadata.uid } });
      });
      return { rules: toClusterRole(app).rules, rendered: render(app, { name: 'shop' }) };
    };
    const before = results();
    await import('@trivet/kinds');
    console.log(JSON.stringify([before, results()]));`;
  const { stdout } = spawnSync(process.execPath, ['--input-type=module'], { cwd: root, input: program });
  const [before, after] = JSON.parse(stdout);
  expect(before.rules[0].resources).toEqual(['configmaps', 'endpoints']);
  expect(after).toEqual(before);
});
