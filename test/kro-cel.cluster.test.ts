// Generated expressions, in JavaScript and in the real CEL of kube-apiserver, whose validation rules are the oracle.
import { createClient } from '@trivet/client';
import { toRgd } from '@trivet/kro';
import { startControlPlane } from '@trivet/testing';
import { afterAll, expect, it } from 'vitest';
import { expression, randomSpec, seeded } from './expressions.js';
import { moduleOf, plainly } from './idiom-module.js';
import { samples } from './idioms.mjs';
import { load, project } from './project.js';

const COUNT = Number(process.env.EXPRESSIONS ?? 300);
const cluster = await startControlPlane();
const client = await createClient({ kubeconfig: cluster.kubeconfig });
afterAll(cluster.stop);

// The server estimates each rule's cost from these bounds.
const text = { type: 'string', maxLength: 16 };
const flag = { type: 'boolean' };
const list = (items) => ({ type: 'array', maxItems: 3, items });
const object = (properties) => ({ type: 'object', properties });
const spec = object({
  ...{ name: text, env: text, host: text, note: text, on: flag, flag, n: { type: 'integer' }, xs: list(text) },
  workers: list(object({ name: text, public: flag })),
  labels: { type: 'object', maxProperties: 3, additionalProperties: text },
});

// The server has only some of kro's functions. `kro-controller.cluster.test.ts` runs the others.
const SERVER_LACKS =
  /cost|undeclared reference to '(?:sort|sortBy|flatten|slice|reverse|distinct|range|lists|json|hash|base64|cel|bind|merge|last)'/;
const NEEDS_KRO =
  /JSON|createHash|URL|encodeURI|Set\(|padStart|repeat|Array\.from|, i\)|findIndex|<[OW]>|replace\(\/|parseInt/;
const isPortable = (form) => !NEEDS_KRO.test(form);

let groups = 0;

/** For each CEL expression, the inputs on which it does not give the wanted text. Absent if the server lacks one of kro's list functions, or finds it too costly. */
async function disagreements(cases, inputs) {
  const group = `g${groups++}.example.com`;
  const rules = cases.map(({ cel }, index) => ({
    rule: `dyn(${cel.replaceAll('schema.spec', 'self.spec')}) == self.want[${index}]`,
    message: `#${index}#`,
  }));
  const want = { type: 'array', maxItems: cases.length, items: { type: 'string', maxLength: 4000 } };
  const crd = (validations) => ({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `checks.${group}` },
    spec: {
      group,
      scope: 'Cluster',
      names: { kind: 'Check', plural: 'checks' },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { ...object({ spec, want }), 'x-kubernetes-validations': validations } },
        },
      ],
    },
  });
  const causes = (request) =>
    request.then(
      () => [],
      (error) => error.causes ?? Promise.reject(error),
    );

  const refused = await causes(client.create(crd(rules), { dryRun: true }));
  expect(refused.filter(({ message }) => !SERVER_LACKS.test(message))).toEqual([]);
  const skipped = new Set(refused.map(({ field }) => Number(/validations\[(\d+)\]/.exec(field)?.[1])));
  await client.create(crd(rules.filter((_, index) => !skipped.has(index))));
  const path = `/apis/${group}/v1/checks`;
  await expect
    .poll(() => client.request({ path }).then(Boolean, () => false), { timeout: 60_000, interval: 100 })
    .toBe(true);

  const found = cases.map((_, index) => (skipped.has(index) ? undefined : []));
  for (const input of inputs) {
    const body = {
      apiVersion: `${group}/v1`,
      kind: 'Check',
      metadata: { name: 'a' },
      spec: input,
      want: cases.map(({ body }) => plainly(body, input)['app-a'].v),
    };
    for (const { message } of await causes(client.request({ method: 'POST', path, query: { dryRun: 'All' }, body }))) {
      found[/#(\d+)#/.exec(message)[1]].push({ input, message });
    }
  }
  return found;
}

/** An RGD's string, with its `${…}` parts, as one CEL expression. */
function asCel(field) {
  const parts = [];
  let [depth, from] = [0, 0];
  for (let at = 0; at < field.length; at++) {
    if (depth === 0 && field.startsWith('${', at)) {
      parts.push(JSON.stringify(field.slice(from, at++)));
      [depth, from] = [1, at + 1];
    } else if (depth > 0 && field[at] === '"') {
      at += /^"(?:[^"\\]|\\.)*"/.exec(field.slice(at))[0].length - 1;
    } else if (depth > 0 && field[at] === '{') {
      depth++;
    } else if (depth > 0 && field[at] === '}' && --depth === 0) {
      parts.push(`(${field.slice(from, at)})`);
      from = at + 1;
    }
  }
  return [...parts, JSON.stringify(field.slice(from))].filter((part) => part !== '""').join(' + ') || '""';
}

async function translated(expressions) {
  const bodies = Object.fromEntries(expressions.map((source, index) => [`e${index}`, `put("a", ${source})`]));
  const compositions = await load(project({ 'expressions.ts': moduleOf(bodies) }));
  return Object.entries(bodies).flatMap(([name, body]) => {
    try {
      return { body, cel: asCel(toRgd(compositions[name]).spec.resources[0].template.data.v) };
    } catch (error) {
      return error.code === 'untraceable' ? [] : Promise.reject(error);
    }
  });
}

const random = seeded(7);
const inputs = [...samples, ...Array.from({ length: 27 }, () => randomSpec(random))];

it(`agrees with the real CEL on ${COUNT} generated expressions`, { timeout: COUNT * 600 }, async () => {
  const cases = await translated(
    Array.from({ length: COUNT }, () =>
      expression(random, random.pick(['S', 'N', 'B', 'M']), 1 + random.below(3), {}, isPortable),
    ),
  );
  let checked = 0;
  for (let start = 0; start < cases.length; start += 50) {
    const batch = cases.slice(start, start + 50);
    const found = await disagreements(batch, inputs);
    expect(batch.flatMap((each, index) => (found[index]?.length ? { ...each, first: found[index][0] } : []))).toEqual(
      [],
    );
    checked += found.filter(Boolean).length;
  }
  console.log(
    `${cases.length} of ${COUNT} expressions compiled; ${checked} could run in the server, and agreed on ${inputs.length} inputs.`,
  );
  expect(checked / COUNT).toBeGreaterThan(0.7);
});

it('catches planted mistranslations', async () => {
  const plants = [
    ['Math.floor(spec.n / 2)', (cel) => cel.replace('< 0', '> 0')],
    ['spec.host || "none"', () => 'schema.spec.?host.orValue("none")'],
    ['spec.name.replace("b", "_")', (cel) => cel.replace(', 1)', ')')],
  ];
  const cases = await translated(plants.map(([source]) => source));
  const planted = cases.map((each, index) => ({ ...each, cel: plants[index][1](each.cel) }));
  const found = await disagreements([...cases, ...planted], inputs);
  expect(found.map((each) => each.length > 0)).toEqual([false, false, false, true, true, true]);
});
