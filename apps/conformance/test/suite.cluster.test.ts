import { createClient } from '@trivet/client';
import { loadComposition } from '@trivet/compiler';
import { runPipeline } from '@trivet/crossplane';
import { startControlPlane } from '@trivet/testing';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { allCases } from '../src/case.js';
import { direct } from '../src/drivers/direct.js';
import { pipeline } from '../src/drivers/pipeline.js';
import { drivers, moveDrivers } from '../src/drivers.js';
import { runStandIn } from '../src/stand-in/crossplane.js';
import { FUNCTION } from '../src/stand-in/kinds.js';
import { runSuite } from '../src/suite.js';

const { kubeconfig, stop } = await startControlPlane();
afterAll(stop);
const cases = await allCases();
// The garbage collector learns of new kinds every 30 s, and cases that run together wait for that only once.
const allAtOnce = { kubeconfig, concurrency: cases.length, timeoutMs: 240_000 };

test("every case passes on direct, and gives the same through Crossplane's pipeline and server-side apply", async () => {
  const outcomes = await runSuite(cases, [direct, pipeline], allAtOnce);
  expect(outcomes).toHaveLength(cases.length * 2);
  expect(outcomes.filter(({ result }) => result !== 'passed')).toMatchObject([
    { case: 'kept', backEnd: 'crossplane', result: 'refused' },
  ]);
}, 600_000);

test('a back end without a controller is skipped', async () => {
  const outcomes = await runSuite(
    cases.filter(({ name }) => name === 'refactored'),
    drivers,
    { kubeconfig },
  );
  expect(outcomes.map(({ result }) => result)).toEqual(['passed', 'skipped', 'skipped']);
});

test('an instance that is moved to or from a stand-in for Crossplane is as if it had been deployed there', async () => {
  const chosen = cases.filter(({ name }) => ['dropped-fields', 'generated-secret', 'cluster-scope'].includes(name));
  const compositions = await Promise.all(chosen.map(({ file }) => loadComposition(file)));
  const client = await createClient({ kubeconfig });
  const code = { run: (request) => runPipeline(compositions, request) };
  onTestFinished(await runStandIn(client, new Map([['cases', code]])));
  await client.create({ ...FUNCTION, metadata: { name: 'function-trivet' }, spec: { package: 'cases' } });

  const outcomes = await runSuite(chosen, moveDrivers, allAtOnce);
  expect(outcomes).toHaveLength(chosen.length * 5);
  const withoutKro = outcomes.filter(({ backEnd }) => !backEnd.includes('kro'));
  expect(withoutKro.filter(({ result }) => result !== 'passed')).toEqual([]);
}, 600_000);

/** The direct back end again, with one fault. */
const faulty = (fault) => ({
  ...direct,
  name: 'faulty',
  async open(run) {
    const session = await direct.open({ ...run, timeoutMs: 120_000 });
    return { ...session, ...fault(session) };
  },
});
const patient = { ...faulty(() => ({})), name: 'direct' };

test.concurrent.for([
  [
    'writes another value',
    (session) => ({ apply: (it, instance) => session.apply(it, { ...instance, spec: { user: 'other' } }) }),
    'data.url: expected "postgres://app:<password of Secret/demo-auth #1>@db"',
  ],
  [
    'recreates on update',
    (session) => ({
      async apply(it, instance) {
        if (instance.spec.user === 'admin') await session.remove(it, instance);
        return session.apply(it, instance);
      },
    }),
    '<password of Secret/demo-auth #2>',
  ],
  ['leaks on delete', () => ({ remove: async () => {} }), 'After delete'],
])('a back end that %s fails', async ([, fault, detail], { expect }) => {
  const subject = cases.filter(({ name }) => name === 'generated-secret');
  expect(await runSuite(subject, [patient, faulty(fault)], { kubeconfig, timeoutMs: 500 })).toMatchObject([
    { result: 'passed' },
    { result: 'failed', detail: expect.stringContaining(detail) },
  ]);
});
