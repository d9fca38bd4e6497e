import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { orElse, render, resource } from '../src/index.js';
import { app, configMap, put, refusal, run, values } from './helpers.js';

describe('self.uid', () => {
  const uses = app((_, self) => void put('a', self.uid.slice(0, 3)));

  test('is plain text, the same in a nested composition', () => {
    const outer = app(() => void uses('inner', {}));
    expect(values(render(outer, { name: 'shop', uid: 'abcdef' }))).toEqual({ 'inner/a': 'abc' });
  });

  test('is refused at its line where the instance has none, even behind a catch', () => {
    expect(refusal(() => render(uses, { name: 'shop' }))).toMatchObject({ code: 'no-uid', source: { line: 8 } });
    const swallows = (_, self) => {
      try {
        put('a', self.uid);
      } catch {}
    };
    expect(refusal(() => run(swallows)).code).toBe('no-uid');
  });

  test('is not among the fields that a copy of self gets', () => {
    const copy = '{"name":"shop","namespace":"ns","labels":{},"annotations":{}}';
    const { status, ...rendered } = run((_, self) => {
      put('spread', JSON.stringify({ ...self }));
      put('cloned', JSON.stringify(structuredClone(self)));
      put('printed', JSON.stringify(self));
      return { self };
    });
    expect(values(rendered)).toEqual({ spread: copy, cloned: copy, printed: copy });
    expect(status).toEqual({ self: JSON.parse(copy) });
  });
});

describe('an unknown key of self', () => {
  test.each([
    ['a field', (_, self) => void put('a', self.nmae)],
    ['a name', (_, self) => void configMap('a', { metadata: { name: self.nmae } })],
    ['text', (_, self) => void put('a', `app-${self.nmae}`)],
    ['a key', (_, self) => void configMap('a', { data: { [self.nmae]: 'x' } })],
    ['a list', (_, self) => void resource('a', { apiVersion: 'a.b/v1', kind: 'A', spec: [self.nmae] })],
    ['an optional chain', (_, self) => void put('a', self.nmae?.first)],
    ['the status', (_, { nmae }) => ({ nmae })],
    ['a field, after a harmless read', (_, self) => void put(self.nmae ? 'b' : 'a', self.nmae)],
  ])('is refused in %s', (_, body) => {
    expect(refusal(() => run(body))).toMatchObject({
      code: 'unknown-field',
      fix: 'Did you mean "name"?',
      source: { file: expect.stringContaining('self.test.ts') },
    });
  });

  test('may be tested, or given a fallback', () => {
    const rendered = run((_, self) => {
      put('fallback', self.extra ?? 'x');
      if (self.extra) put('never', self.extra);
      configMap('spread', { data: { v: 'y', ...(self.extra && { w: self.extra }) } });
    });
    expect(values(rendered)).toEqual({ fallback: 'x', spread: 'y' });
  });
});

describe('a definition', () => {
  const define = (more) => app(() => {}, z.object({}), more);

  test.each([
    [{ scpoe: 'Cluster' }, 'Did you mean "scope"?'],
    [{ plural: 'apps' }, 'Write names: { plural: … }.'],
    [{ names: { shortName: ['a'] } }, 'Did you mean "shortNames"?'],
  ])('warns of the unknown key in %j, with its line', async (more, fix) => {
    const warned = once(process, 'warning');
    define(more);
    const [warning] = await warned;
    expect(warning).toMatchObject({ name: 'TrivetWarning', code: 'unknown-option' });
    expect(warning.message).toMatch(/helpers\.ts:\d+: .* is ignored/);
    expect(warning.message).toContain(fix);
  });

  test.each([{ plural: 'Apps' }, { plural: '' }, { shortNames: 'a' }, { categories: [1] }, ['apps']])(
    'refuses the names %j',
    (names) => expect(refusal(() => define({ names })).code).toBe('invalid-composition'),
  );
});

test('a status list keeps the items that are there, if each has orElse(…, undefined)', () => {
  const body = () => {
    const subnets = ['a', 'b', 'c', 'd'].map((id) => resource(id, { apiVersion: 'a.b/v1', kind: 'Subnet' }));
    return { all: subnets.map((s) => s.status.id), existing: subnets.map((s) => orElse(s.status.id, undefined)) };
  };
  const observed = { a: { status: { id: '1' } }, c: { status: {} }, d: { status: { id: '4' } } };
  expect(run(body, observed).status).toEqual({ existing: ['1', '4'] });
});

test.each([
  [
    'Argo CD',
    { 'app.kubernetes.io/instance': 'shop' },
    { 'argocd.argoproj.io/tracking-id': 'shop:example.com/App:ns/shop' },
  ],
  ['Flux', { 'kustomize.toolkit.fluxcd.io/name': 'apps', 'helm.toolkit.fluxcd.io/namespace': 'flux-system' }, {}],
  [
    'Helm',
    { 'app.kubernetes.io/managed-by': 'Helm', 'helm.sh/chart': 'shop-1.0.0' },
    { 'meta.helm.sh/release-name': 'shop' },
  ],
])("under %s, self has only the user's labels and annotations", (_, labels, annotations) => {
  const own = { labels: { 'app.kubernetes.io/name': 'shop' }, annotations: { 'argocd.argoproj.io/sync-wave': '1' } };
  const composition = app((_, self) => ({ labels: self.labels, annotations: self.annotations }));
  const instance = { labels: { ...labels, ...own.labels }, annotations: { ...annotations, ...own.annotations } };
  expect(render(composition, { name: 'shop', ...instance }).status).toEqual(own);
});
