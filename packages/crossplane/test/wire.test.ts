import {
  Capability,
  Ready,
  RunFunctionRequest,
  RunFunctionResponse,
  Severity,
  Status,
} from '@crossplane-org/function-sdk-typescript';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeRequest, encodeResponse } from '../src/wire/messages.js';

const fromSdk = (request) =>
  decodeRequest(Buffer.from(RunFunctionRequest.encode(RunFunctionRequest.fromPartial(request)).finish()));
const toSdk = (response) => RunFunctionResponse.decode(encodeResponse({ meta: {}, ...response }));

test('every field of a request from the SDK arrives', () => {
  const data = { key: Buffer.from([0, 255]) };
  const fetched = { found: { items: [{ resource: { a: 1 } }, { resource: {} }] }, none: {} };
  const request = {
    observed: { composite: { resource: { kind: 'A' }, connectionDetails: data }, resources: { a: { resource: {} } } },
    input: { usages: true },
    context: { list: [1, 1, null] },
    credentials: { api: { credentialData: { data } } },
    requiredResources: fetched,
    extraResources: { old: fetched.found },
  };
  expect(
    fromSdk({
      ...request,
      meta: { tag: 't', capabilities: [Capability.CAPABILITY_REQUIRED_RESOURCES, 99] },
      desired: { resources: { yes: { ready: Ready.READY_TRUE }, no: { ready: Ready.READY_FALSE }, open: {} } },
      requiredSchemas: { unused: { openapiV3: { type: 'object' } } },
    }),
  ).toEqual({
    ...request,
    meta: { tag: 't', capabilities: ['required-resources', undefined] },
    desired: { resources: { yes: { ready: true }, no: { ready: false }, open: {} } },
  });
});

test('every field of a response reaches the SDK', () => {
  const named = { apiVersion: 'v1', kind: 'A', matchName: 'a', namespace: 'b' };
  const labelled = { apiVersion: 'v1', kind: 'A', matchLabels: { labels: { a: '' } } };
  const same = {
    meta: { tag: 't', ttl: { seconds: 300 } },
    context: { a: [] },
    requirements: { resources: { named }, extraResources: { labelled } },
  };
  const resource = { resource: { a: 1 }, connectionDetails: { key: Buffer.from('x') } };
  expect(
    toSdk({
      ...same,
      desired: { composite: { ready: false }, resources: { a: { ...resource, ready: true } } },
      results: [{ severity: 'fatal', message: 'm' }],
      conditions: ['True', 'False', 'Unknown'].map((status) => ({ type: 'T', status, reason: 'R', message: 'm' })),
    }),
  ).toMatchObject({
    ...same,
    desired: { composite: { ready: Ready.READY_FALSE }, resources: { a: { ...resource, ready: Ready.READY_TRUE } } },
    results: [{ severity: Severity.SEVERITY_FATAL, message: 'm' }],
    conditions: [Status.STATUS_CONDITION_TRUE, Status.STATUS_CONDITION_FALSE, Status.STATUS_CONDITION_UNKNOWN].map(
      (status) => ({ type: 'T', status, reason: 'R', message: 'm' }),
    ),
  });
});

test('any JSON crosses unchanged, both ways', () => {
  const property = fc.property(fc.jsonValue({ stringUnit: 'grapheme' }), (value) => {
    const context = JSON.parse(JSON.stringify({ value }));
    expect(fromSdk({ context }).context).toEqual(context);
    expect(toSdk({ context }).context).toEqual(context);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('keys arrive sorted, whatever order they were sent in', () => {
  expect(JSON.stringify(fromSdk({ context: { b: { d: 1, c: 2 }, a: 3 } }).context)).toBe('{"a":3,"b":{"c":2,"d":1}}');
});

test('__proto__ is a key like any other', () => {
  const context = JSON.parse('{"__proto__":{"a":1}}');
  // The context is field 4 of a response and 5 of a request.
  const bytes = encodeResponse({ context });
  bytes[0] += 8;
  expect(JSON.stringify(decodeRequest(bytes).context)).toBe('{"__proto__":{"a":1}}');
});
