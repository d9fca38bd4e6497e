import { compose, resource } from '@trivet/core';
import { judge, readinessFor } from '@trivet/core/readiness';
import { backend as crossplane } from '@trivet/crossplane';
import { configMap } from '@trivet/kinds';
import { backend as kro } from '@trivet/kro';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { samples } from '../../core/test/readiness-cases.js';
import { argoCdJudge, fluxJudge } from './interpreters.js';
// As kro 0.9.3 and Crossplane 2.3.4 wrote them, while the rendered files were applied and changed. Each has what had been
// done to the object, and how it should therefore stand.
import recorded from './real-statuses.json';
import { filesOf, instance } from './support.js';

/** A failure that only a controller's wording tells cannot be printed, so a tool waits instead. */
function stateByTable(live) {
  const rule = readinessFor(live);
  return judge({ ...rule, failures: rule.failures.filter(({ isFinal }) => !isFinal) }, live).state;
}

/** An instance that waits for one object of each of their types. */
function waitingFor(objects) {
  const types = new Map(objects.map(({ apiVersion, kind }) => [`${apiVersion} ${kind}`, { apiVersion, kind }]));
  return instance('waiter', () => {
    const dependsOn = [...types.values()].map((type, index) => resource(`r${index}`, type));
    configMap('after', {}, { dependsOn });
  });
}

const readableByFlux = samples.filter(({ kind, status }) => status && kind !== 'Rollout');

const throughControllers = [kro, crossplane].map((via) => ({
  composition: compose({ apiVersion: `${via.name}.example.com/v1`, kind: 'Shop', spec: z.object({}) }, () => {
    configMap(via.name, {});
  }),
  name: 'shop',
  namespace: via.name,
  via,
  definitionOptions: { image: 'registry.example.com/shop:v1' },
}));

describe.each([
  ['argocd', argoCdJudge, samples],
  ['flux', fluxJudge, readableByFlux],
])('a health check for %s', async (tool, judgeOf, objects) => {
  const verdictOfOurs = judgeOf(await filesOf(throughControllers, { for: tool }));

  test.each(recorded)('finds that a $live.kind of $live.apiVersion that $when is $state', ({ live, state }) => {
    expect(verdictOfOurs(live).state).toBe(state);
  });

  test('judges objects of every kind as the table does', async () => {
    const verdictOf = judgeOf(await filesOf([waitingFor(objects)], { for: tool }));
    const verdicts = objects.map((live) => ({ live, ...verdictOf(live) })).filter(({ state }) => state);
    expect(verdicts.length).toBeGreaterThan(80);
    expect(verdicts.filter(({ live, state }) => state !== stateByTable(live))).toEqual([]);
  });
});

test("Argo CD shows kro's reason", async () => {
  const verdictOf = argoCdJudge(await filesOf(throughControllers, { for: 'argocd' }));
  const { live } = recorded.find(({ state }) => state === 'failed');
  expect(verdictOf(live).message).toContain('references unknown identifiers');
});
