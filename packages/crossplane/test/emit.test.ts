import { external, resource } from '@trivet/core';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { toClusterRole, toComposite, toComposition, toFunction, toXrd } from '../src/index.js';
import { app, configMap, thing } from './reconciler.js';

const schemaOf = (xrd) => xrd.spec.versions[0].schema.openAPIV3Schema.properties;
const open = { 'x-kubernetes-preserve-unknown-fields': true };

const Branching = app(
  (spec) => {
    configMap('config', {});
    external('token', { apiVersion: 'v1', kind: 'Secret', name: 'token' });
    if (spec.name === 'special') thing('rare');
    if (!spec.host) return { always: 1 };
    resource('policy', { apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy' });
    return { always: 1, url: spec.host };
  },
  { spec: z.object({ name: z.string().regex(/^special|x{9}$/), host: z.string().optional() }) },
);

test('without a status schema, the fields of every branch are declared free-form', () => {
  const { status } = schemaOf(toXrd(Branching, { structuredStatus: true }));
  expect(status).toMatchObject({ ...open, properties: { always: open, url: open, trivet: { type: 'object' } } });
});

test('a status schema keeps its types but not its rules, as status comes in parts', () => {
  const status = z.object({ url: z.url().describe('Where'), db: z.object({ port: z.int().min(1).default(1) }) });
  expect(schemaOf(toXrd(app(() => ({}), { status }))).status).toEqual({
    type: 'object',
    properties: {
      url: { type: 'string', description: 'Where' },
      db: { type: 'object', properties: { port: { type: 'integer' } } },
    },
  });
});

test('the ClusterRole covers the kinds of every branch, and only reads externals', () => {
  const summary = (options) =>
    toClusterRole(Branching, options).rules.map(
      ({ apiGroups, resources, verbs }) => `${apiGroups}/${resources} ${verbs.at(-1)}`,
    );
  expect(summary()).toEqual(['/secrets watch', '/configmaps delete', 'networking.k8s.io/networkpolicies delete']);
  expect(summary({ specs: [{ name: 'special' }] })).toContain('example.com/things delete');
});

test("the definition's names reach the XRD, and its plural names all three objects", () => {
  const names = { plural: 'eks', shortNames: ['k'], categories: ['aws'] };
  const Named = app(() => {}, { kind: 'EKS', names });
  expect(toXrd(Named).spec.names).toEqual({ kind: 'EKS', ...names });
  expect([toXrd, toComposition, toClusterRole].map((emit) => emit(Named).metadata.name)).toEqual([
    'eks.example.com',
    'eks.example.com',
    'trivet:crossplane:eks.example.com',
  ]);
});

test('options travel in the step', () => {
  const credentials = { api: { namespace: 'ops', name: 'token' } };
  expect(toComposition(Branching).spec.pipeline).toEqual([{ step: 'trivet', functionRef: { name: 'function-app' } }]);
  expect(toComposition(Branching, { usages: true, functionName: 'function-x', credentials }).spec.pipeline).toEqual([
    {
      step: 'trivet',
      functionRef: { name: 'function-x' },
      input: { apiVersion: 'trivet.dev/v1alpha1', kind: 'Options', usages: true },
      credentials: [{ name: 'api', source: 'Secret', secretRef: credentials.api }],
    },
  ]);
});

test.each([
  [
    'keep on one branch',
    () => toXrd(app(({ a }) => void thing('x', {}, { keep: a }), { spec: z.object({ a: z.boolean() }) })),
    'keep',
  ],
  ['a reserved spec field', () => toXrd(app(() => {}, { spec: z.object({ crossplane: z.string() }) })), 'reserved'],
  ['a body that always throws', () => toXrd(app(() => JSON.parse(''))), /emit\.test\.ts:\d+.*threw/],
  ['a short image name', () => toFunction(Branching, { image: 'team/app:v1' }), 'not a full image name'],
  ['a bad function name', () => toComposition(Branching, { functionName: 'app' }), 'cannot name a function'],
  ['a TTL of zero', () => toComposition(Branching, { ttlSeconds: 0 }), 'ttlSeconds cannot be 0'],
  ['a composite with a bad spec', () => toComposite(Branching, { name: 'a', spec: {} }), 'spec.name'],
  [
    'a composite with a long name',
    () =>
      toComposite(
        app(() => {}),
        { name: 'a'.repeat(64) },
      ),
    '63 characters',
  ],
])('%s is refused', (_, emit, message) => {
  expect(emit).toThrow(message);
});
