import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { trace } from '../src/backend.js';
import { compose, external, resource } from '../src/index.js';
import { judge, readinessFor } from '../src/readiness.js';
import { CASES, condition, fixtures, has, object, stale } from './readiness-cases.js';

describe.each(Object.entries(CASES))('%s', (type, cases) => {
  const [apiVersion, kind] = type.split(' ');
  const rule = readinessFor({ apiVersion, kind });

  test.each(cases.map(([title, state, status, spec]) => ({ title, state, live: object(status, spec) })))(
    'that $title is $state',
    ({ state, live }) => {
      expect(judge(rule, live)).toEqual({ state, reason: expect.stringMatching(/^(?!.*undefined).+/) });
      expect(judge(rule, { ...live, metadata: { deletionTimestamp: 'now' } }).reason).toBe('is being deleted');
    },
  );
});

describe('a custom kind with a schema', () => {
  const stateOf = (properties, status) =>
    judge(readinessFor({ apiVersion: 'example.com/v1', kind: 'A', schema: () => ({ properties }) }), object(status))
      .state;

  test('is ready at once if it has no status', () => {
    expect(stateOf({ spec: {} }, undefined)).toBe('ready');
  });

  test('waits for a flag that its status has, and passes on its message', () => {
    const status = { properties: { applied: { type: 'boolean' }, message: { type: 'string' } } };
    const rule = readinessFor({
      apiVersion: 'postgresql.cnpg.io/v1',
      kind: 'Database',
      schema: () => ({ properties: { status } }),
    });
    expect(judge(rule, object({ applied: false, message: 'no such role' }))).toEqual({
      state: 'waiting',
      reason: expect.stringContaining('status.applied is false: no such role'),
    });
    expect([{}, { applied: true }].map((each) => judge(rule, object(each)).state)).toEqual(['waiting', 'ready']);
  });

  test('waits for any status if that has no conditions, and else for Ready', () => {
    const plain = { status: { properties: { url: {} } } };
    expect([stateOf(plain, undefined), stateOf(plain, { url: 'a' })]).toEqual(['waiting', 'ready']);
    expect(stateOf({ status: { properties: { url: {}, conditions: {} } } }, { url: 'a' })).toBe('waiting');
  });
});

describe('readyWhen', () => {
  const job = { apiVersion: 'batch/v1', kind: 'Job' };
  const started = readinessFor(job, (live) => live.status.active > 0);

  test('replaces the requirements, but not the failures or the test for a stale status', () => {
    const states = [undefined, { active: 1 }, stale({ active: 1 }), has(condition('Failed'))].map(
      (status) => judge(started, object(status)).state,
    );
    expect(states).toEqual(['waiting', 'ready', 'waiting', 'failed']);
  });

  test("'exists' asks for no more than that", () => {
    const states = [undefined, object(has(condition('Failed')))].map(
      (live) => judge(readinessFor(job, 'exists'), live).state,
    );
    expect(states).toEqual(['waiting', 'ready']);
  });
});

test("a reason passes on the controller's own words, and says what is only assumed", () => {
  const rule = readinessFor({ apiVersion: 'example.com/v1', kind: 'Unknown' });
  expect(
    judge(rule, object(has(condition('Ready', 'False', { reason: 'Quota', message: 'no room' })))).reason,
  ).toContain('Quota: no room');
  expect(judge(rule, object(undefined)).reason).toContain("a guess: to correct it, set readiness: { 'Kind.group'");
});

test("a provider's failure is told in its own words, with or without Ready", () => {
  const rule = readinessFor({ apiVersion: 's3.aws.upbound.io/v1beta1', kind: 'Bucket' });
  const failed = condition('Synced', 'False', { reason: 'ReconcileError', message: 'update failed: AccessDenied' });
  for (const status of [has(condition('Ready'), failed), has(condition('Ready', 'False'), failed), has(failed)]) {
    expect(judge(rule, object(status)).reason).toContain('update failed: AccessDenied');
  }
});

test("kro's refusal of a breaking change is no failure once the change has been allowed", () => {
  const rule = readinessFor({ apiVersion: 'kro.run/v1alpha1', kind: 'ResourceGraphDefinition' });
  const metadata = { annotations: { 'kro.run/allow-breaking-changes': 'true' } };
  const stateFor = (message) =>
    judge(rule, { metadata, status: has(condition('KindReady', 'False', { message })) }).state;
  expect(['breaking changes detected: a', 'another fault'].map(stateFor)).toEqual(['waiting', 'failed']);
});

test('a reason says once what two conditions both say', () => {
  const failed = (type) => condition(type, 'False', { message: 'no room' });
  const rule = readinessFor({ apiVersion: 'example.com/v1', kind: 'Unknown' });
  expect(judge(rule, object(has(failed('Ready'), failed('ResourcesReady')))).reason).toBe(
    'waiting for Ready=True: no room',
  );
});

describe('readiness in a definition', () => {
  const widget = { apiVersion: 'example.com/v1', kind: 'Widget' };
  const define = (readiness, body) =>
    compose({ apiVersion: 'a.io/v1', kind: 'A', spec: z.object({}), readiness }, body);
  const statesOf = (composition, status) =>
    Object.fromEntries(
      [...trace(composition, { name: 'a' }).declarations].map(([id, { readiness }]) => [
        id,
        judge(readiness, object(status)).state,
      ]),
    );

  test('holds for every resource of the kind, unless that has its own', () => {
    const Inner = define(undefined, () => void resource('nested', widget));
    const Outer = define({ 'Widget.example.com': (live) => live.status.size > 1 }, () => {
      resource('plain', widget);
      resource('own', widget, { readyWhen: (live) => live.status.size > 5 });
      resource('other', { ...widget, apiVersion: 'other.com/v1' });
      external('read', { ...widget, name: 'w' });
      Inner('inner', {});
    });
    expect(statesOf(Outer, { size: 2 })).toEqual({
      plain: 'ready',
      own: 'waiting',
      other: 'waiting',
      read: 'ready',
      'inner/nested': 'ready',
    });
  });

  test("a nested composition's stays inside it, and gives way to the outer one's", () => {
    const Inner = define({ 'Widget.example.com': 'exists' }, () => void resource('nested', widget));
    const body = () => {
      Inner('inner', {});
      resource('after', widget);
    };
    expect(statesOf(define(undefined, body), undefined)).toEqual({ 'inner/nested': 'ready', after: 'waiting' });
    expect(statesOf(define({ 'Widget.example.com': () => false }, body), undefined)['inner/nested']).toBe('waiting');
  });

  test.each([{ Widget: 'exists' }, { 'example.com/v1/Widget': 'exists' }, { Service: true }, 'exists'])(
    'refuses %j',
    (readiness) => expect(() => define(readiness, () => {})).toThrow(/readiness/),
  );
});

describe.skipIf(fixtures.length === 0)("Argo CD's health fixtures (needs ../shared)", () => {
  const isReady = ({ live }, type = live) => judge(readinessFor(type), live).state === 'ready';
  const shareReady = (some, type?) => some.filter((row) => isReady(row, type)).length / some.length;
  const healthy = () => fixtures.filter(({ health }) => health === 'Healthy');
  const others = () => fixtures.filter(({ health }) => health !== 'Healthy');

  test('most healthy objects are ready, and few others', () => {
    expect(shareReady(healthy())).toBeGreaterThanOrEqual(0.85);
    expect(shareReady(others())).toBeLessThanOrEqual(0.05);
  });

  test('the general rule alone tells most of them apart', () => {
    const unknown = { apiVersion: 'example.com/v1', kind: 'Unknown' };
    expect(shareReady(healthy(), unknown)).toBeGreaterThan(0.65);
    expect(shareReady(others(), unknown)).toBeLessThan(0.12);
  });

  test("agrees on all of providers' objects", () => {
    const ofProviders = fixtures.filter(({ live }) => /\.(upbound|aws\.crossplane)\.io\//.test(live.apiVersion));
    expect(ofProviders.length).toBeGreaterThan(15);
    expect(ofProviders.filter((row) => isReady(row) !== (row.health === 'Healthy'))).toEqual([]);
  });
});
