import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { createEvaluator, trace } from '../src/backend.js';
import {
  declared,
  derive,
  each,
  edit,
  external,
  generatedSecret,
  isReady,
  metadataOf,
  orElse,
  render,
  resource,
  scope,
  secretValue,
  uniqueName,
  when,
} from '../src/index.js';
import { app, configMap, put, refusal, run, secret, service, values } from './helpers.js';

const live = {
  svc: {
    spec: { clusterIP: '10.0.0.1', type: 'ClusterIP', clusterIPs: ['a', 'b'], ports: [{ name: 'web', port: 80 }] },
  },
};
const ids = ({ blocked }) => blocked.map(({ id }) => id);
const base64 = (text) => Buffer.from(text).toString('base64');

describe('names', () => {
  it('come from the instance and the id path', () => {
    const { objects } = run(() => void scope('DB', () => put('Main', 'x')));
    expect(objects).toEqual([
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'shop-db-main', namespace: 'ns' }, data: { v: 'x' } },
    ]);
  });

  it.each([
    ['duplicate-id', () => [put('a', ''), put('a', '')]],
    ['invalid-name', () => put('a_b', '')],
    ['invalid-name', () => service('x'.repeat(60), {})],
    ['name-collision', () => [put('a-b', ''), scope('a', () => put('b', ''))]],
    ['invalid-id', () => put(`x${service('svc', {}).spec.clusterIP}`, '')],
    ['invalid-manifest', () => configMap('a', { dta: {} })],
    ['invalid-manifest', () => put('a', 1)],
    ['invalid-value', () => put('a', new Date())],
    ['unknown-option', () => put('a', '', { dependOn: [] })],
    ['unknown-field', () => service('svc', {}).spec.clusterIp],
    ['invalid-key', () => each('a', [{}], () => {})],
    ['duplicate-id', () => each('a', ['x', 'x'], () => {})],
  ])('refuses with %s and the line', (code, body) => {
    expect(refusal(() => run(() => void body()))).toMatchObject({
      code,
      source: { file: expect.stringContaining(import.meta.dirname) },
    });
  });

  it('gives no namespace to cluster-scoped kinds, and needs one under a cluster-scoped composition', () => {
    const role = {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'ClusterRole',
      metadata: { name: 'a:b', namespace: 'x' },
    };
    expect(run(() => resource('role', role)).objects[0].metadata).toEqual({ name: 'a:b' });
    const wide = app(() => put('a', ''), undefined, { scope: 'Cluster' });
    expect(refusal(() => render(wide, { name: 'x' })).code).toBe('missing-namespace');
  });

  it('are stable and legal from uniqueName', () => {
    expect(uniqueName('Migrate', 'shop:1.2')).toMatch(/^migrate-shop-1-2-[a-z0-9]{8}$/);
    expect(uniqueName('a', 'b')).toBe('a-b-fhj3nzeb');
    expect(uniqueName('a', 'b')).not.toBe(uniqueName('a-b'));
    expect(uniqueName('x'.repeat(200))).toHaveLength(63);
  });
});

describe('reads', () => {
  it('give a declared value offline, after all edits', () => {
    const result = run(() => {
      const svc = service('svc', { spec: { ports: [undefined, { port: 80 }] } });
      put('url', `${svc.metadata.name}.${svc.metadata.namespace}:${svc.spec.ports[0].port}`);
      edit(svc, (draft) => {
        draft.metadata.name = 'front';
        draft.metadata.labels['a.b/c'] = 'x';
      });
    });
    expect(values(result)).toEqual({ url: 'front.ns:80' });
    expect(result.resources.svc.metadata).toEqual({ name: 'front', namespace: 'ns', labels: { 'a.b/c': 'x' } });
  });

  it('of a live value wait for readiness and for the value', () => {
    const body = () => void put('a', service('svc', {}).spec.externalName);
    expect(run(body).blocked).toEqual([
      { id: 'a', waits: [{ source: 'svc', path: ['spec', 'externalName'], reason: 'does not exist yet' }] },
    ]);
    expect(run(body, live).blocked[0].waits[0].reason).toBe('is ready, but has no spec.externalName');
    expect(ids(run(body, { svc: { spec: { type: 'LoadBalancer', externalName: 'x' } } }))).toEqual(['a']);
    expect(values(run(body, { svc: { spec: { externalName: '' } } }))).toEqual({ a: '' });
  });

  it('go through derive and orElse', () => {
    const body = () => {
      const svc = service('svc', {});
      put(
        'a',
        derive([svc.spec.clusterIP, svc.spec.ports], ([ip, ports]) => `${ip}:${ports[0].port + 1}`),
      );
      put('b', orElse(svc.spec.externalName, 'none'));
      put('c', `${svc.spec.ports.length}`);
    };
    expect(ids(run(body))).toEqual(['a', 'b', 'c']);
    expect(values(run(body, live))).toEqual({ a: '10.0.0.1:81', b: 'none', c: '1' });
  });

  it("show keys in one order, and no tool's labels", () => {
    const listing = app((_, self) => {
      put(
        'live',
        derive(service('svc', {}).metadata.labels, (labels) => Object.keys(labels).join()),
      );
      put('own', Object.keys(self.labels).join());
    });
    const labels = { b: '', a: '', 'kro.run/owned': 'true', 'crossplane.io/composite': 'x' };
    const observed = { svc: { metadata: { labels: { z: '', y: '' } } } };
    expect(values(render(listing, { name: 'x', labels, observed }))).toEqual({ live: 'y,z', own: 'a,b' });
  });

  it('never let an object, undefined or an outside Pending into a string', () => {
    const using = (make) => refusal(() => run(() => void put('a', make(service('svc', {}))), live)).code;
    expect(using((svc) => `${svc.spec.ports}`)).toBe('invalid-value');
    expect(using((svc) => `${derive(svc.spec, (spec) => spec.nothing)}`)).toBe('invalid-value');
    expect(using((svc) => derive(svc.spec.type, (type) => `${type}${svc.spec.clusterIP}`))).toBe('pending-escaped');
  });

  it('keep a real token that comes from the spec or the cluster as text', () => {
    let token = '';
    run(() => {
      const text = `${service('svc', {}).spec.clusterIP}`;
      token ||= text;
    });
    const echo = app(
      (spec) => void put('a', `${spec.text} ${service('svc', {}).spec.type}`),
      z.object({ text: z.string() }),
    );
    const result = render(echo, { name: 'x', spec: { text: token }, observed: { svc: { spec: { type: token } } } });
    expect(values(result)).toEqual({ a: `${token} ${token}` });
    expect(refusal(() => run(() => void put('a', token))).code).toBe('pending-escaped');
  });

  it('report a cycle with its path', () => {
    const error = refusal(() =>
      run(() => {
        const a = put('a', '');
        const b = put('b', a.data.late);
        edit(a, (draft) => {
          draft.data.v = b.data.late;
        });
      }),
    );
    expect(error.message).toContain('a -> b -> a\n  a.data.v reads b.data.late');
  });

  it('follow a chain of 10,000 resources', () => {
    const result = run(() => {
      let last = put('n0', 'x');
      for (let i = 1; i < 10_000; i++) last = put(`n${i}`, last.data.v, { dependsOn: [last] });
    });
    expect(result.objects.at(-1).data).toEqual({ v: 'x' });
  });

  it('find externals by name and by label', () => {
    const object = (name, labels) => ({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name, namespace: 'ns', labels },
      data: { k: name },
    });
    const body = () => {
      put('one', external('e', { apiVersion: 'v1', kind: 'ConfigMap', name: 'b' }).data.k);
      put(
        'many',
        derive(configMap.external('list', { labels: { x: '1' } }), (list) => list.map((item) => item.data.k).join()),
      );
    };
    expect(values(run(body, [object('c', { x: '1' }), object('b'), object('a', { x: '1' })]))).toEqual({
      one: 'b',
      many: 'a,c',
    });
  });
});

describe('order', () => {
  it("puts a Namespace before an object that takes its name from the Namespace's handle, or from a neighbour", () => {
    const body = () => {
      const home = resource('home', { apiVersion: 'v1', kind: 'Namespace' });
      const a = resource('a', { apiVersion: 'v1', kind: 'ConfigMap', metadata: { namespace: home.metadata.name } });
      resource('b', { apiVersion: 'v1', kind: 'ConfigMap', metadata: { namespace: a.metadata.namespace } });
    };
    expect(ids(run(body, {}))).toEqual(['a', 'b']);
  });

  it('puts a Namespace and a CRD before their objects', () => {
    const body = () => {
      resource('thing', { apiVersion: 'a.io/v1', kind: 'Thing' });
      put('a', '');
      resource('ns', { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'ns' } });
      resource('crd', {
        apiVersion: 'apiextensions.k8s.io/v1',
        kind: 'CustomResourceDefinition',
        spec: { group: 'a.io', scope: 'Cluster', names: { kind: 'Thing' } },
      });
    };
    expect(Object.keys(run(body).resources)).toEqual(['crd', 'thing', 'ns', 'a']);
    expect(run(body).resources.thing.metadata.namespace).toBeUndefined();
    expect(ids(run(body, {}))).toEqual(['thing', 'a']);
  });

  it('lets a group stand for all its resources', () => {
    const body = () => {
      const group = scope('g', () => [put('x', ''), put('y', '')][0]);
      put('after', '', { dependsOn: [group, undefined] });
      return { ready: isReady(group), one: isReady(declared()[0]) };
    };
    expect(run(body, { 'g/x': {} })).toMatchObject({
      blocked: [{ id: 'after', waits: [{ source: 'g/y' }] }],
      status: { ready: false, one: true },
    });
    expect(run(body, { 'g/x': {}, 'g/y': {} })).toMatchObject({ blocked: [], status: { ready: true } });
  });
});

describe('when and each on Pending values', () => {
  const conditional = (use) => () => {
    const svc = service('svc', {});
    const test = derive(svc.spec.type, (type) => type === 'NodePort');
    use(
      when(test, () => put('extra', 'on')),
      test,
    );
  };
  const on = { svc: { spec: { type: 'NodePort' } } };

  it('include, exclude or hold a resource', () => {
    const body = conditional((extra, test) => {
      put('fallback', orElse(extra.data.v, 'off'));
      when(test, () => put('same', extra.data.v));
      put('after', '', { dependsOn: [extra] });
    });
    expect(values(run(body, live))).toEqual({ fallback: 'off', after: '' });
    expect(values(run(body, on))).toEqual({ extra: 'on', fallback: 'on', same: 'on' });
    expect(ids(run(body, {}))).toEqual(['extra', 'fallback', 'same', 'after']);
  });

  it('refuse a reader that the condition would take with it', () => {
    expect(refusal(() => run(conditional((extra) => put('a', extra.data.v))))).toMatchObject({
      code: 'excluded-read',
      id: 'a',
    });
    expect(refusal(() => run(conditional(() => put('a', declared()[1].data.v)))).code).toBe('excluded-read');
  });

  it('refuse readiness as a condition, and an edit that would always happen', () => {
    expect(refusal(() => run(() => void when(isReady(put('a', '')), () => {}))).fix).toContain('dependsOn');
    const editing = conditional((_, test) => when(test, () => edit(declared()[0], () => {})));
    expect(refusal(() => run(editing)).code).toBe('conditional-effect');
  });

  it('make a member for each item, with references between siblings', () => {
    const body = () => {
      const made = each('ip', service('svc', {}).spec.clusterIPs, (ip) => {
        const first = put('first', ip);
        put('second', first.data.late);
        return first.metadata.name;
      });
      return { made };
    };
    const result = run(body, { ...live, 'ip/b/first': { data: { late: 'z' } } });
    expect(values(result)).toEqual({ 'ip/a/first': 'a', 'ip/b/first': 'b', 'ip/b/second': 'z' });
    expect(result.status).toEqual({ made: ['shop-ip-a-first', 'shop-ip-b-first'] });

    const graph = trace(app(body), { name: 'x' });
    const [held] = createEvaluator(graph, { observe: () => undefined }).members(graph.declarations.get('ip/*/first'));
    expect([held.undecided, held.covers('ip/a/first'), held.covers('ip/a/other')]).toEqual([true, true, false]);
  });
});

describe('nesting', () => {
  const Database = app(
    (spec, self) => ({ host: put('config', `${self.name} ${spec.size} ${spec.peer}`).metadata.name }),
    z.object({ size: z.int().min(1).default(2), peer: z.string().min(3).default('nobody') }),
  );

  it('applies defaults and passes Pending arguments through', () => {
    const body = () => Database('db', { peer: service('svc', {}).spec.clusterIP });
    expect(run(body, live)).toMatchObject({ status: { host: 'shop-db-config' } });
    expect(values(run(body, live))).toEqual({ 'db/config': 'shop-db 2 10.0.0.1' });
  });

  it('validates known arguments at once, and Pending ones when they resolve', () => {
    const body = (size) => () => void Database('db', { size, peer: service('svc', {}).spec.clusterIP });
    expect(refusal(() => run(body(0))).message).toContain('spec.size');
    expect(refusal(() => run(body(1), { svc: { spec: { clusterIP: 'x' } } })).message).toContain('spec.peer');
  });
});

describe('status', () => {
  it('does not wait, and leaves out what is missing', () => {
    const body = () => {
      const svc = service('svc', {});
      const ip = derive(svc.status, (status) => status.loadBalancer.ingress[0].ip);
      return { type: svc.spec.type, nested: { ip }, list: [ip], zero: 0 };
    };
    expect(run(body, { svc: { spec: { type: 'LoadBalancer' }, status: {} } }).status).toEqual({
      type: 'LoadBalancer',
      zero: 0,
    });
  });

  it('refuses reserved fields', () => {
    expect(refusal(() => run(() => ({ state: 1 }))).code).toBe('invalid-status');
  });
});

describe('secrets', () => {
  const body = () => {
    const password = secretValue(generatedSecret('pw', { keys: ['password'] }), 'password');
    put(
      'url',
      derive(password, (text) => text.toUpperCase()),
    );
  };

  it('are generated once, kept, and masked along with what is computed from them', () => {
    expect(ids(run(body))).toEqual(['pw', 'url']);
    const graph = trace(app(body), { name: 'x' });
    const fresh = createEvaluator(graph, { observe: () => undefined, generate: true }).members(
      graph.declarations.get('pw'),
    );
    expect(atob(fresh[0].manifest.data.password)).toMatch(/^[A-Za-z0-9]{32}$/);

    const evaluator = createEvaluator(graph, {
      observe: () => ({ data: { password: base64('hunter-two') } }),
      generate: true,
    });
    const [kept, url] = [...graph.declarations.values()].flatMap(evaluator.members);
    expect(kept.manifest.data).toEqual({ password: base64('hunter-two') });
    expect(url).toMatchObject({ manifest: { data: { v: 'HUNTER-TWO' } }, sensitive: [['data', 'v']] });
    expect(evaluator.mask(`hunter-two, HUNTER-TWO, ${base64('hunter-two')}`)).toBe('***, ***, ***');
  });

  it('read decoded through secretValue, and as base64 from data', () => {
    const result = run(() => {
      const login = secret('login', { stringData: { user: 'é' } });
      put('plain', secretValue(login, 'user'));
      put('coded', login.data.user);
    });
    expect(values(result)).toEqual({ plain: 'é', coded: base64('é') });
  });

  it.each([
    ['a declared value', (login) => secretValue(login, 'user')],
    ['a whole Secret', (login) => derive(login, () => 1)],
    ['a copy in another object', (login) => derive(put('copy', `x${login.data.user}`).data, () => 1)],
  ])('keep %s out of the status', (_, read) => {
    expect(refusal(() => run(() => ({ leak: read(secret('login', { stringData: { user: 'u' } })) }))).code).toBe(
      'secret-in-status',
    );
  });

  it('stay out of the message of a function that throws', () => {
    const error = refusal(() =>
      run(
        () =>
          void put(
            'a',
            derive(secretValue(secret('s', { stringData: { k: 'top secret text here' } }), 'k'), JSON.parse),
          ),
      ),
    );
    expect(error.message).toContain('SyntaxError');
    expect(`${error.message}${error.cause}`).not.toContain('top');
  });
});

describe('the spec', () => {
  const schema = z.object({
    image: z.string(),
    db: z.object({ size: z.int().default(1) }).default({}),
    port: z.int().refine((n) => n !== 22, 'not ssh'),
  });
  const echo = app((spec) => ({ spec }), schema);

  it('gets its defaults from the JSON Schema', () => {
    expect(render(echo, { name: 'x', spec: { image: 'a', port: 1 } }).status.spec).toEqual({
      image: 'a',
      port: 1,
      db: { size: 1 },
    });
  });

  it('has all its problems listed, with suggestions', () => {
    const { message } = refusal(() => render(echo, { name: 'x', spec: { imgae: 'a', port: 22 } }));
    for (const part of ['spec.imgae: Unknown field. Did you mean "image"?', 'spec.image: ', 'spec.port: not ssh'])
      expect(message).toContain(part);
  });

  it('is never transformed', () => {
    const trimmed = app(() => {}, z.object({ a: z.string().trim() }));
    expect(refusal(() => render(trimmed, { name: 'x', spec: { a: ' a' } })).code).toBe('invalid-schema');
  });
});

it('keeps metadata off the manifest', () => {
  let handle = {};
  const { resources } = run(() => {
    handle = put('a', service('svc', {}).spec.clusterIP, { keep: true });
  }, live);
  expect(metadataOf(handle)).toMatchObject({
    id: 'a',
    kind: 'ConfigMap',
    dependencies: ['svc'],
    options: { keep: true },
    source: { file: expect.stringContaining(import.meta.dirname) },
  });
  expect(Reflect.ownKeys(resources.a)).toEqual(['apiVersion', 'kind', 'metadata', 'data']);
});

it('refuses an async body', () => {
  expect(refusal(() => run(async () => {}))).toMatchObject({
    code: 'async-function',
    source: { file: expect.any(String) },
  });
});
