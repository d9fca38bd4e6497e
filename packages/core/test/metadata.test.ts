import { describe, expect, test } from 'vitest';
import { trace } from '../src/backend.js';
import { edit, metadataKey, metadataOf, scope, when } from '../src/index.js';
import { app, configMap, put, refusal, run, service, values } from './helpers.js';

const graphOf = (body) => trace(app(body), { name: 'shop', namespace: 'ns' });

describe('dependencies', () => {
  test.each([
    ['a live value', (svc) => put('user', svc.spec.clusterIP), ['svc']],
    ['dependsOn', (svc) => put('user', 'text', { dependsOn: svc }), ['svc']],
    ['a declared value', (svc) => put('user', svc.metadata.name), []],
    [
      'a read that an edit added',
      (svc) => {
        const user = put('user', 'text');
        edit(user, (draft) => {
          draft.data.v = svc.spec.clusterIP;
        });
        return user;
      },
      ['svc'],
    ],
  ])('on %s are those of the graph, in the body and after it', (_, declare, expected) => {
    let handle: unknown;
    let inBody: unknown;
    const graph = graphOf(() => {
      const user = declare(service('svc', {}));
      handle ??= user;
      inBody ??= metadataOf(user).dependencies;
    });
    expect(graph.dependencies.get('user')).toEqual(expected);
    expect(inBody).toEqual(expected);
    expect(metadataOf(handle).dependencies).toEqual(expected);
    expect(metadataOf(handle)).toBe(metadataOf(graph.declarations.get('user')));
  });
});

test('a declaration has its kind, options and line', () => {
  const graph = graphOf(() => void scope('cache', () => configMap('config', {}, { keep: true })));
  expect(metadataOf(graph.declarations.get('cache/config'))).toMatchObject({
    id: 'cache/config',
    apiVersion: 'v1',
    kind: 'ConfigMap',
    external: false,
    keep: true,
    options: { keep: true },
    source: { file: expect.stringContaining('metadata.test.ts') },
  });
});

describe("a library's key", () => {
  const TEAM = metadataKey('test/team');

  test('is read from any handle of the resource, and by a back end', () => {
    const body = () => {
      const handle = scope('inner', () => TEAM.set(put('marked', 'text'), 'web'));
      edit(handle, (draft) => {
        draft.data.v = 'edited';
      });
      put('reader', metadataKey('test/team').get(handle));
    };
    const rendered = run(body);
    expect(values(rendered)).toEqual({ 'inner/marked': 'edited', reader: 'web' });
    expect(JSON.stringify(rendered.resources['inner/marked'])).not.toContain('web');

    const { declarations } = graphOf(body);
    expect([...declarations.values()].map((each) => TEAM.get(each))).toEqual(['web', undefined]);
    expect(metadataKey('test/other').get(declarations.get('inner/marked'))).toBeUndefined();
    expect(metadataOf(declarations.get('inner/marked')).options).toEqual({});
  });

  test('cannot be set under a live condition that its resource is not under', () => {
    const error = refusal(() =>
      run(() => {
        const svc = service('svc', {});
        when(svc.spec.clusterIP, () => void TEAM.set(svc, 'web'));
      }),
    );
    expect(error.code).toBe('conditional-effect');
  });
});
