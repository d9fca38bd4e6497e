import * as core from '@trivet/core';
import * as kinds from '@trivet/kinds';
import { z } from 'zod';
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

/** What plain JavaScript makes of a body: the data of each ConfigMap, by name. */
export function plainly(body, spec, clusterIP?) {
  const made = {};
  const configMap = (id, { data }) => {
    made[`app-${id.toLowerCase()}`] = JSON.parse(JSON.stringify(data));
  };
  const put = (id, value) => configMap(id, { data: { v: `${value}` } });
  new Function('spec', 'svc', 'put', 'configMap', 'when', prelude + body)(
    structuredClone(spec),
    { spec: { clusterIP } },
    put,
    configMap,
    (test, fn) => test && fn(),
  );
  return made;
}

export const dataByName = (objects) =>
  Object.fromEntries(
    objects.filter(({ kind }) => kind === 'ConfigMap').map(({ metadata, data }) => [metadata.name, data ?? {}]),
  );
