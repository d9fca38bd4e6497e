import { createHash } from 'node:crypto';
import * as core from '@trivet/core';
import { createEvaluator } from '@trivet/core/backend';
import { READY } from '@trivet/core/readiness';
import { recipeOf } from '@trivet/core/tracing';
import * as kinds from '@trivet/kinds';
import lodash from 'lodash';
import { z } from 'zod';
import { writeSpec } from '../packages/kro/dist/rgd/write.js';
import { traceSymbolic } from '../packages/kro/dist/symbolic/trace.js';
import { prelude, schema } from './idioms.mjs';

const scope = { ...core, ...kinds, z };
const used = ['compose', 'derive', 'each', 'edit', 'isReady', 'orElse', 'scope', 'secretValue', 'uniqueName', 'when'];
const header = `${prelude}
const put = (id, value) => configMap(id, { data: { v: \`\${value}\` } });
const app = (body) => compose({ apiVersion: 'example.com/v1', kind: 'Idiom', spec: ${schema.replace(/\s+/g, ' ')} }, body);
`;

const declaration = (body) =>
  `app((spec, self) => { ${body.includes('svc') ? "const svc = service('svc', { spec: { ports: [{ port: 80 }] } }); " : ''}${body}\n})`;

/** A module that exports a composition for each body. */
export const moduleOf = (bodies) => `
import { ${used} } from '@trivet/core';
import { cel } from '@trivet/cel';
import { configMap, deployment, secret, service } from '@trivet/kinds';
import { z } from 'zod';
import { createHash } from 'node:crypto';
${Object.values(bodies).some((body) => body.includes('_.')) ? "import _ from 'lodash';" : ''}
${header}
${Object.entries(bodies)
  .map(([name, body]) => `export const ${name} = ${declaration(body)};`)
  .join('\n')}
`;

export const lineOf = (bodies, name) =>
  moduleOf(bodies)
    .split('\n')
    .findIndex((line) => line.startsWith(`export const ${name} =`)) + 1;

/** The composition for a body that has not been through the compiler. */
export const unlifted = (body) =>
  new Function(...Object.keys(scope), `${header}return ${declaration(body)}`)(...Object.values(scope));

const byKey = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
const sortedAsStored = (spec) => JSON.parse(JSON.stringify(spec), byKey);

/** What plain JavaScript makes of a body: the data of each ConfigMap, by name. */
export function plainly(body, spec, clusterIP?) {
  const made = {};
  const configMap = (id, { data }) => {
    made[`app-${id.toLowerCase()}`] = JSON.parse(JSON.stringify(data));
  };
  const put = (id, value) => configMap(id, { data: { v: `${value}` } });
  new Function('spec', 'svc', 'put', 'configMap', 'when', '_', 'createHash', `'use strict'; ${prelude}${body}`)(
    sortedAsStored(spec),
    { spec: { clusterIP } },
    put,
    configMap,
    (test, fn) => test && fn(),
    lodash,
    createHash,
  );
  return made;
}

export const dataByName = (objects) =>
  Object.fromEntries(
    objects.filter(({ kind }) => kind === 'ConfigMap').map(({ metadata, data }) => [metadata.name, data ?? {}]),
  );

/** The symbolic trace of a composition, as long as it can be printed. No sample has been tried on it. */
export function traceOf(composition) {
  const traced = traceSymbolic(recipeOf(composition));
  writeSpec(recipeOf(composition), traced);
  return traced;
}

/** What a symbolic trace gives for a spec. The CEL that is printed from it is tested on real clusters. */
export function tracedObjects({ graph, violations }, spec, live?) {
  const instance = { metadata: { name: 'app', namespace: 'default' }, spec };
  const world = { observe: () => live, verdict: () => READY, ignoreOrder: true };
  const evaluator = createEvaluator(graph, world, new Map([['instance', instance]]));
  const values = evaluator.evaluation();
  if (violations.some(({ conditions }) => conditions.every((condition) => values.of(condition)))) return 'throws';
  const members = [...graph.declarations.values()].flatMap(evaluator.members);
  return dataByName(members.filter(({ state }) => state !== 'excluded').map(({ manifest }) => manifest));
}
