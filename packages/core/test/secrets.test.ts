import { inspect } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { createEvaluator, trace } from '../src/backend.js';
import { printable } from '../src/data.js';
import { compose, derive, render, resource, TrivetError } from '../src/index.js';
import { Masker } from '../src/kubernetes.js';
import { jsonSchemaOf } from '../src/schema.js';
import { secretsOfSpec } from '../src/secrets.js';

const maskerOf = (...values) => {
  const masker = new Masker();
  masker.conceal(values);
  return masker;
};

const ENCODERS = {
  'as it is': (text) => text,
  'in a URL': encodeURIComponent,
  'in a URL, in lower case': (text) => encodeURIComponent(text).replace(/%../g, (code) => code.toLowerCase()),
  'in a URL within a URL': (text) => encodeURIComponent(encodeURIComponent(text)),
  'in a path': (text) => encodeURI(text),
  'in a form': (text) => new URLSearchParams({ '': text }).toString().slice(1),
  'in JSON': (text) => JSON.stringify(text).slice(1, -1),
  'in JSON within JSON': (text) => JSON.stringify(JSON.stringify(text).slice(1, -1)).slice(1, -1),
  "in Go's JSON": (text) => JSON.stringify(text).slice(1, -1).replaceAll('&', '\\u0026').replaceAll('<', '\\u003c'),
  'in HTML': (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&#34;'),
  'between single quotes': (text) => text.replaceAll("'", "''"),
  'in base64': (text) => Buffer.from(text).toString('base64'),
  'in base64, after a user name': (text) => Buffer.from(`user:${text}`).toString('base64'),
};

describe('a Masker', () => {
  const secrets = fc.string({ unit: fc.constantFrom(...'ab1 /@:+%&<"\'\\é€😀'), minLength: 4 }).map((s) => `p${s}w`);
  test.each(Object.entries(ENCODERS))('hides a value %s, and nothing else', (_, encode) => {
    const property = fc.property(secrets, (secret) => {
      expect(maskerOf(secret).mask(`50%25 \\" (${encode(secret)}) 100%`)).toBe('50%25 \\" (***) 100%');
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test('hides a short value only as a word, one line of a long one, and values that overlap', () => {
    const masker = maskerOf('app', 'first line\r\n  second line', 'abcdefg', 'efghijk');
    expect(masker.mask('app apple my-app, second line, abcdefghijk.')).toBe('*** apple my-app, ***, ***.');
  });
});

describe('a field of a spec', () => {
  const marked = z.string().meta({ secret: true });

  test('is secret by its mark, that of what holds it, or its name', () => {
    const schema = z.object({
      dsn: marked.optional(),
      pin: z.number().meta({ secret: true }).default(1),
      either: z.union([z.number(), marked]),
      env: z.record(z.string(), z.string()).meta({ secret: true }),
      users: z.array(z.object({ name: z.string(), adminPassword: z.string() })),
      pageToken: z.string().meta({ secret: false }),
      secretKey: z.string(),
    });
    const users = [{ name: 'no', adminPassword: 'e' }];
    const spec = { dsn: 'a', pin: 7, either: 'c', env: { X: 'd' }, users, pageToken: 'no', secretKey: 'no' };
    expect(secretsOfSpec(jsonSchemaOf(schema), spec)).toEqual(['a', '7', 'c', 'd', 'e']);
    expect(JSON.stringify(jsonSchemaOf(schema))).not.toContain('"secret"');
  });

  const define = (body, spec = z.object({ plain: z.string(), dsn: marked })) =>
    compose({ apiVersion: 'example.com/v1', kind: 'App', spec }, body);
  const instance = { name: 'it', spec: { plain: 'plain-value', dsn: 'marked-value' } };
  const core = (id, kind, body) => resource(id, { apiVersion: 'v1', kind, ...body });
  const fail = (text) => {
    throw new Error(`no ${text}`);
  };
  function errorOf(composition) {
    try {
      return render(composition, instance);
    } catch (error) {
      return error;
    }
  }

  test.each([
    ['is marked', 'marked-value', ({ dsn }) => fail(dsn)],
    ['is marked, and a derive function throws', 'marked-value', ({ dsn }) => ({ a: derive(1, () => fail(dsn)) })],
    [
      'is part of a Secret',
      'plain-value',
      ({ plain }) => {
        const { uid } = core('other', 'ConfigMap', {}).metadata;
        core('login', 'Secret', { stringData: { url: `db://me:${plain}@${uid}` } });
        fail(plain);
      },
    ],
    [
      'is marked by a nested composition',
      'plain-value',
      ({ plain }) => define(({ dsn }) => fail(dsn))('inner', { plain: 'x', dsn: plain }),
    ],
  ])('is in no error when it %s', (_, value, body) => {
    const error = errorOf(define(body));
    expect(error).toMatchObject({ code: 'threw', message: expect.stringMatching(/secrets.test.ts:\d+: .*no \*\*\*/) });
    expect(inspect(error)).not.toContain(value);
  });

  test('that is not secret stays in an error, with its cause', () => {
    expect(errorOf(define(({ plain }) => fail(plain))).cause.message).toBe('no plain-value');
  });

  test("is not quoted by its schema's complaint", () => {
    const schema = z.object({
      plain: z.string(),
      dsn: marked.refine(() => false, { error: ({ input }) => `bad ${input}` }),
    });
    const { code, message } = errorOf(define(() => {}, schema));
    expect([code, message]).toEqual(['invalid-spec', expect.stringContaining('spec.dsn: bad ***')]);
  });

  test('makes the fields that hold it sensitive', () => {
    const body = ({ dsn, plain }) => void core('map', 'ConfigMap', { data: { plain, url: `db://${dsn}` } });
    const graph = trace(define(body), instance);
    const [member] = createEvaluator(graph, { observe: () => undefined }).members(graph.declarations.get('map'));
    expect(member.sensitive).toEqual([['data', 'url']]);
  });
});

test.each([
  ['\x1b[2J\x1b[1;31mred\x1b[0m', 'red'],
  ['\x1b]0;title\x07a\x1b]8;;https://example.com\x1b\\b', 'ab'],
  ['\x9b2Ja\x1bcb\x08\x00\x7f', 'ab'],
  ['one\r\ntwo\rthree\tü', 'one\ntwo three\tü'],
])('an error does not steer a terminal with %j', (text, shown) => {
  expect(printable(text)).toBe(shown);
  expect(new TrivetError('failed', text, { fix: text, source: undefined }).message).toBe(`${shown}\n${shown}`);
});
