import { z } from 'zod';
import { compose, defineKind, render, TrivetError } from '../src/index.js';

const text = { type: 'string' };
const map = { type: 'object', additionalProperties: text };
const object = (properties) => ({ type: 'object', properties });
const metadata = object({
  name: text,
  namespace: text,
  generation: { type: 'integer' },
  labels: map,
  annotations: map,
});
const kind = (name, fields) =>
  defineKind({
    apiVersion: 'v1',
    kind: name,
    namespaced: true,
    schema: () => object({ apiVersion: text, kind: text, metadata, ...fields }),
  });

export const configMap = kind('ConfigMap', { data: map });
export const secret = kind('Secret', { data: map, stringData: map, type: text });
export const service = kind('Service', {
  spec: object({
    type: text,
    clusterIP: text,
    externalName: text,
    clusterIPs: { type: 'array', items: text },
    ports: { type: 'array', items: object({ name: text, port: { type: 'integer' } }) },
  }),
  status: { type: 'object' },
});

export const app = (body, spec = z.object({}), more = {}) =>
  compose({ apiVersion: 'example.com/v1', kind: 'App', spec, ...more }, body);

export const run = (body, observed?) => render(app(body), { name: 'shop', namespace: 'ns', observed });

export const put = (id, value, options?) => configMap(id, { data: { v: value } }, options);

/** The `data.v` of each rendered ConfigMap, by id. */
export const values = ({ resources }) =>
  Object.fromEntries(
    Object.entries(resources).flatMap(([id, { kind, data }]) => (kind === 'ConfigMap' ? [[id, data?.v]] : [])),
  );

export function refusal(fn): TrivetError {
  try {
    fn();
  } catch (error) {
    if (error instanceof TrivetError) return error;
    throw error;
  }
  throw new Error('Nothing was refused');
}
