import { resource } from '@trivet/core';
import { judge, readinessFor } from '@trivet/core/readiness';
import { configMap } from '@trivet/kinds';
import { describe, expect, test } from 'vitest';
import { samples } from '../../core/test/readiness-cases.js';
import { argoCdJudge, fluxJudge } from './interpreters.js';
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

describe.each([
  ['argocd', argoCdJudge, samples],
  ['flux', fluxJudge, readableByFlux],
])('a health check for %s', (tool, judgeOf, objects) => {
  test('judges objects of every kind as the table does', async () => {
    const verdictOf = judgeOf(await filesOf([waitingFor(objects)], { for: tool }));
    const verdicts = objects.map((live) => ({ live, ...verdictOf(live) })).filter(({ state }) => state);
    expect(verdicts.length).toBeGreaterThan(80);
    expect(verdicts.filter(({ live, state }) => state !== stateByTable(live))).toEqual([]);
  });
});
