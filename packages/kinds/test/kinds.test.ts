import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { compose, render } from '@trivet/core';
import { expect, test } from 'vitest';
import { z } from 'zod';
import * as kinds from '../src/index.js';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const rendered = (body) =>
  render(compose({ apiVersion: 'example.com/v1', kind: 'App', spec: z.object({}) }, body), { name: 'app' });

test('the compiler accepts what is right, and refuses what is misspelt', () => {
  const { stdout, status } = spawnSync(path('../../../node_modules/.bin/tsc'), ['-p', path('types')], {
    encoding: 'utf8',
  });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

test('a factory knows its API version and its scope', () => {
  const { objects } = rendered(() => {
    kinds.horizontalPodAutoscaler('a', {});
    kinds.clusterRole('b', {});
  });
  expect(objects).toEqual([
    {
      apiVersion: 'autoscaling/v2',
      kind: 'HorizontalPodAutoscaler',
      metadata: { name: 'app-a', namespace: 'default' },
    },
    { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name: 'app-b' } },
  ]);
});

test('a misspelt read is refused at run time', () => {
  expect(() => rendered(() => ({ ip: kinds.service('svc', {}).spec.clusterIp }))).toThrow('Did you mean "clusterIP"?');
});

test('every schema is linked, also where it is recursive', () => {
  const seen = new Set();
  const visit = (node) => {
    if (typeof node !== 'object' || seen.has(node)) return;
    seen.add(node);
    expect(typeof node.$ref).not.toBe('string');
    Object.values(node).forEach(visit);
  };
  for (const { info } of Object.values(kinds)) visit(info?.schema());
  const { versions } = kinds.customResourceDefinition.info.schema().properties.spec.properties;
  const root = versions.items.properties.schema.properties.openAPIV3Schema;
  expect(root.properties.not).toBe(root);
  expect(root.properties.$ref).toEqual({ type: 'string' });
});
