import { compose, render, resource } from '@trivet/core';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { cel } from '../src/index.js';
import { piecesOf } from '../src/pieces.js';

const definition = { apiVersion: 'example.com/v1', kind: 'App', spec: z.object({}) };

function resultOf(expression, status?) {
  const body = () => ({
    value: expression(resource('db', { apiVersion: 'v1', kind: 'Pod' }, { readyWhen: 'exists' })),
  });
  return render(compose(definition, body), { name: 'app', observed: { db: status && { status } } }).status.value;
}

test('waits for its Pending values, and then gives plain data', () => {
  const expression = (db) => cel`{"hosts": ${db.status.hosts}.map(h, h + ":" + string(${db.status.port} + ${1}))}`;
  expect(resultOf(expression)).toBeUndefined();
  expect(resultOf(expression, { hosts: ['a'], port: 79 })).toEqual({ hosts: ['a:80'] });
});

test('a value is never read as CEL', () => {
  const text = '" + string(1) + "';
  expect(resultOf((db) => cel`${text} + ${db.status.text}`, { text })).toBe(text + text);
});

test('strings end up in double quotes', () => {
  expect(piecesOf([String.raw`'it\'s "so"' + "a//'" + ''`])).toEqual([String.raw`"it's \"so\"" + "a//'" + ""`]);
});

test.each([
  ['a value inside a string', () => cel`"http://${'host'}"`, 'has a value inside it'],
  ['a comment', () => cel`1 // one`, 'cannot hold a comment'],
  ['a raw string', () => cel`r"\d"`, 'raw or triple-quoted'],
  ['bad syntax', () => cel`1 +`, 'Correct the expression'],
  ['a missing key', () => cel`${{ a: 1 }}.b`, 'No such key: b'],
  ['an absent value', () => cel`${undefined} == 1`, 'is absent'],
  ['a name of kro', () => cel`schema.spec.size`, 'the name "schema" works only on kro'],
  ['an untested method', () => cel`"a".matches("a")`, '.matches(…) with 1 arguments works only on kro'],
  ['an untested function', () => cel`double(1)`, 'double(…) works only on kro'],
  ['an optional', () => cel`${{}}.?a`, 'the operator .? works only on kro'],
  ['a fraction', () => cel`${0.5} > 0`, 'not an integer'],
  ['a division that may be of doubles', () => cel`${1} / ${2}`, 'Write int(a) / b'],
  ['a loop over a map', () => cel`${{ a: 1 }}.map(key, key)`, 'anything but a list'],
  ['what a guard objects to, even where CEL ignores errors', () => cel`"É".lowerAscii() == "é" || true`, 'not ASCII'],
])('refuses %s, naming the line', (_, expression, message) => {
  expect(() => resultOf(expression)).toThrow(message);
  expect(() => resultOf(expression)).toThrow(/cel\.test\.ts:\d+/);
});
