import { createClient } from '@trivet/client';
import { startControlPlane } from '@trivet/testing';
import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { evaluate } from '../src/evaluate.js';
import { expressions, inputs } from './expressions.js';

const cluster = await startControlPlane();
const client = await createClient({ kubeconfig: cluster.kubeconfig });
afterAll(() => {
  client.close();
  return cluster.stop();
});

const cases = expressions(Number(process.env.TRIVET_RUNS ?? 2));
/** Values on which no form fails. */
const TAME = { i: 7, j: 1, s: '1', t: '2', b: true, ints: [1, 2], texts: ['a', 'b'], m: { a: 1, 2: 2 } };
const ERROR = Symbol('error');

/** A CRD with one rule for each case, since the server reports on each rule by itself. */
async function oracleFor(batch, group) {
  const [string, integer] = [{ type: 'string', maxLength: 40 }, { type: 'integer' }];
  const list = (items) => ({ type: 'array', maxItems: 4, items });
  const m = { type: 'object', maxProperties: 2, additionalProperties: integer };
  const v = {
    type: 'object',
    properties: {
      i: integer,
      j: integer,
      s: string,
      t: string,
      b: { type: 'boolean' },
      ints: list(integer),
      texts: list(string),
      m,
    },
  };
  const long = { type: 'string', maxLength: 200 };
  const wanted = {
    I: integer,
    S: long,
    B: { type: 'boolean' },
    L: { ...list(long), maxItems: 50 },
    N: { ...list(integer), maxItems: 50 },
  };
  const fields = batch.map(({ type, source }, index) => {
    const rules = [{ rule: `(${source.replaceAll('v.', 'self.v.')}) == self.want`, message: 'differs' }];
    return [`c${index}`, { type: 'object', properties: { v, want: wanted[type] }, 'x-kubernetes-validations': rules }];
  });
  const schema = { openAPIV3Schema: { type: 'object', properties: Object.fromEntries(fields) } };
  const spec = {
    group,
    scope: 'Cluster',
    names: { kind: 'Case', plural: 'cases' },
    versions: [{ name: 'v1', served: true, storage: true, schema }],
  };
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `cases.${group}` },
    spec,
  };
  // The server refuses a rule whose cost it cannot bound, as with a search in computed text, or a constant that fails.
  const { properties } = schema.openAPIV3Schema;
  await client.create(crd).catch(({ causes }) => {
    expect(causes.filter(({ message }) => !/cost|instantiation failed/.test(message))).toEqual([]);
    for (const { field, message } of causes)
      if (/estimated rule cost exceeds|instantiation failed/.test(message))
        delete properties[/\[(c\d+)\]/.exec(field)[1]];
    return client.create(crd);
  });
  const path = `/apis/${group}/v1/cases`;
  await vi.waitFor(() => client.request({ path }), 30_000);

  /** For each case: `agrees`, `differs`, or `fails` if the server's CEL ends in an error. Nothing if it was not run. */
  return async (values, wants) => {
    const fallback = { I: 0, S: '', B: false, L: [], N: [] };
    const entries = batch.map(({ type }, index) => [
      `c${index}`,
      { v: values, want: wants[index] === ERROR || wants[index] === undefined ? fallback[type] : wants[index] },
    ]);
    const body = {
      apiVersion: `${group}/v1`,
      kind: 'Case',
      metadata: { name: 'case' },
      ...Object.fromEntries(entries),
    };
    const causes = await client.request({ method: 'POST', path, query: { dryRun: 'All' }, body }).then(
      () => [],
      (error) => error.causes,
    );
    return batch.map((_, index) => {
      if (!properties[`c${index}`]) return undefined;
      const cause = causes.find(({ field }) => field === `c${index}`);
      return cause ? (cause.message.includes('evaluating rule') ? 'fails' : 'differs') : 'agrees';
    });
  };
}

function ours(source, values) {
  const pieces = source.split(/\bv(?=\.)/);
  try {
    return evaluate(pieces, ...pieces.slice(1).map(() => values));
  } catch (error) {
    return error.code === 'unsupported' ? undefined : ERROR;
  }
}

test("what the subset accepts has the value, or the error, that Kubernetes' CEL gives", async () => {
  const [differences, confirmed] = [[], new Set()];
  for (let start = 0; start < cases.length; start += 200) {
    const batch = cases.slice(start, start + 200);
    const ask = await oracleFor(batch, `batch${start}.example.com`);
    for (const values of [TAME, ...fc.sample(inputs, { seed: start, numRuns: 15 })]) {
      const wants = batch.map(({ source }) => ours(source, values));
      for (const [index, answer] of (await ask(values, wants)).entries()) {
        const [{ form, source }, want] = [batch[index], wants[index]];
        if (answer === 'agrees' && want !== ERROR && want !== undefined) confirmed.add(form);
        if (answer && want !== undefined && answer !== (want === ERROR ? 'fails' : 'agrees'))
          differences.push({ source, values, want, answer });
      }
    }
  }
  expect(differences.slice(0, 5)).toEqual([]);
  expect(cases.map(({ form }) => form).filter((form) => !confirmed.has(form))).toEqual([]);
});

test('the oracle tells a wrong value from an error', async () => {
  const batch = ['7 / 2', '7 / 2', '7 / v.i'].map((source) => ({ type: 'I', source }));
  const ask = await oracleFor(batch, 'planted.example.com');
  expect(await ask({ i: 0 }, [3, 4, 0])).toEqual(['agrees', 'differs', 'fails']);
});
