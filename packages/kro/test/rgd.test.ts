import { compose, derive, generatedSecret, isReady, orElse, resource, when } from '@trivet/core';
import { namedCall } from '@trivet/core/tracing';
import { configMap, job } from '@trivet/kinds';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { toInstance, toRgd } from '../src/index.js';

const define = (fields, body = () => void configMap('a', {}), more = {}) =>
  compose({ apiVersion: 'example.com/v1', kind: 'App', spec: z.object(fields), ...more }, body);
const schemaOf = (...args) => toRgd(define(...args)).spec.schema;
const resourcesOf = (...args) => toRgd(define(...args)).spec.resources;

describe('the schema', () => {
  it('loses nothing', () => {
    const { spec, types } = schemaOf({
      text: z.string().min(1).max(9).regex(/^\d"$/).describe('say "hi"'),
      quoted: z.string().default('a"\\\n'),
      count: z.int().positive().lt(10).default(1),
      ratio: z.number().optional(),
      level: z.literal([1, 2]),
      ports: z.array(z.int().min(1)).min(1).default([80]),
      db: z.object({ size: z.int() }),
      tuning: z.object({ fast: z.boolean().optional() }).optional(),
      users: z.record(z.string(), z.object({ admin: z.boolean().default(false) })),
      free: z.record(z.string(), z.unknown()).optional(),
    });
    expect({ spec, types }).toEqual({
      spec: {
        text: 'string | required=true minLength=1 maxLength=9 pattern="^\\\\d\\"$" description="say \\"hi\\""',
        quoted: 'string | default="a\\\\\\"\\\\\\\\\\\\n"',
        count: 'integer | default=1 minimum=1 maximum=9',
        ratio: 'float',
        level: 'integer | required=true enum="1,2"',
        ports: '[]PortsItem | default=[80] minItems=1',
        db: 'Db | required=true',
        tuning: { fast: 'boolean' },
        users: 'map[string]UsersItem | required=true',
        free: 'object',
      },
      types: {
        PortsItem: 'integer | minimum=1',
        Db: { size: 'integer | required=true' },
        UsersItem: { admin: 'boolean | default=false' },
      },
    });
  });

  it.each([
    ['is a union', z.union([z.string(), z.array(z.string())])],
    ['may be null', z.string().nullable()],
    ['has the constraint multipleOf', z.number().multipleOf(0.5)],
    ['has an enum', z.enum(['a,b', 'c'])],
    ['has a pattern', z.string().regex(/(?!a)/)],
    ['has a pattern', z.string().regex(/^([a-z]{1,63}\.){1,127}$/)],
    ['has a custom check', z.string().refine(Boolean)],
    ['has a custom check', z.string().trim()],
    ['has a custom check, a transform or a pattern with flags', z.string().regex(/a/i)],
  ])('refuses a field that %s', (problem, field) => {
    expect(() => schemaOf({ outer: z.object({ field, other: z.int() }) })).toThrow(`spec.outer.field ${problem}`);
  });

  it('has the scope and printer columns', () => {
    const printerColumns = [{ name: 'Url', type: 'string', jsonPath: '.status.url' }];
    const body = () => void configMap('a', { metadata: { namespace: 'x' } });
    expect(schemaOf({}, body, { scope: 'Cluster', printerColumns })).toMatchObject({
      scope: 'Cluster',
      additionalPrinterColumns: printerColumns,
    });
  });
});

describe('resources', () => {
  it('get legal ids that do not depend on their order', () => {
    const ids = (names) =>
      resourcesOf({}, () => void names.map((name, n) => configMap(name, { metadata: { name: `n${n}` } }))).map(
        ({ id }) => id,
      );
    const names = ['my-app', 'spec', '1st', 'a-b', 'aB', 'TLS cert'];
    expect(ids(names)).toEqual([
      'myApp',
      'specConfigMap',
      'configMap1st',
      expect.stringMatching(/^aB\w{8}$/),
      'aB',
      'tlsCert',
    ]);
    expect(ids(names.toReversed()).toReversed()).toEqual(ids(names));
  });

  it('wait for a Job to complete, and for Ready=True on an unknown kind', () => {
    const [first, second] = resourcesOf({}, () => {
      resource('thing', { apiVersion: 'a.io/v1', kind: 'Thing' }, { dependsOn: [job('first', {})] });
    });
    expect(first.readyWhen).toEqual([expect.stringContaining('c.type == "Complete" && c.status == "True"')]);
    expect(second.template.metadata.name).toBe('${cel.bind(after, first, schema.metadata.name + "-thing")}');
    expect(second.readyWhen.join()).toContain('"Ready"');
  });

  it.each([
    ['secret.external', {}, () => generatedSecret('a', { keys: ['k'] })],
    [
      'Split the composition',
      {},
      () => {
        resource('crd', {
          apiVersion: 'apiextensions.k8s.io/v1',
          kind: 'CustomResourceDefinition',
          spec: { group: 'a.io', names: { kind: 'Thing' } },
        });
        resource('thing', { apiVersion: 'a.io/v1', kind: 'Thing' });
      },
    ],
  ])('are refused with the advice %s', (advice, fields, body) => {
    expect(() => resourcesOf(fields, (spec) => void body(spec))).toThrow(advice);
  });

  it("apply a nested composition's defaults, and the checks that the outer schema lacks", () => {
    const Inner = define(
      { size: z.int().min(1).default(2), name: z.string().max(9) },
      (spec) => void configMap('c', { data: { v: `${spec.size} ${spec.name}` } }),
    );
    const [{ template }] = resourcesOf(
      { size: z.int().min(1).optional(), name: z.string() },
      (spec) => void Inner('in', { size: spec.size, name: spec.name }),
    );
    expect(template.data.v).toBe(
      '${string(schema.spec.?size.orValue(2))} ${size(schema.spec.name) <= 9 ? schema.spec.name : [][0]}',
    );
  });
});

it('has a status with constants, optional fields, and whichever resource exists', () => {
  const { status } = schemaOf({ on: z.boolean(), host: z.string().optional() }, (spec) => {
    const a = when(spec.on, () => configMap('a', {}));
    const b = when(
      derive(spec.on, (on) => !on),
      () => configMap('b', {}),
    );
    return {
      version: 1,
      nested: { host: spec.host },
      uid: orElse(a?.metadata.uid, b?.metadata.uid),
      ready: isReady(a),
    };
  });
  expect(status).toMatchInlineSnapshot(`
    {
      "nested": {
        "host": "\${schema.spec.host}",
      },
      "ready": "\${schema.spec.on && a.all(one, true)}",
      "uid": "\${!schema.spec.on || a[?0].metadata.?uid.hasValue() ? (schema.spec.on ? a[0].metadata.uid : b[0].metadata.uid) : [][0]}",
      "version": "\${cel.bind(constant, schema, 1)}",
    }
  `);
});

it('makes an instance from a valid spec only', () => {
  const app = define({ size: z.int().default(1) });
  expect(toInstance(app, { name: 'a', spec: {} })).toEqual({
    apiVersion: 'example.com/v1',
    kind: 'App',
    metadata: { name: 'a', namespace: 'default' },
    spec: {},
  });
  expect(() => toInstance(app, { name: 'a', spec: { sise: 2 } })).toThrow('Did you mean "size"?');
});

describe('the check on sample specs', () => {
  // This file is not lifted, so the trace takes every Pending for truthy and only the check can see the other branch.
  const widget = (fields, options) =>
    resource('w', { apiVersion: 'example.com/v1', kind: 'Widget', ...fields }, options);

  it.each([
    ['a scalar', ({ on }) => widget({ spec: { a: [{ b: on ? 1 : 2 }] } }), 'spec.a[0].b is 2, but would be 1'],
    ['a type', ({ on }) => widget({ spec: { a: on ? 1 : '1' } }), 'spec.a is "1", but would be 1'],
    ['a key', ({ on }) => widget({ spec: on ? { a: 1 } : { b: 1 } }), 'spec.b is 1, but would be absent'],
    ['an extra field', ({ on }) => widget({ spec: { a: 1, ...(on && { b: 1 }) } }), 'spec.b is absent'],
    ['a missing field', ({ on }) => widget({ spec: { a: 1, ...(on ? {} : { b: 1 }) } }), 'spec.b is 1'],
    ['an extra item', ({ on }) => widget({ spec: { a: on ? [1, 2] : [1] } }), 'spec.a[1] is absent'],
    ['a missing item', ({ on }) => widget({ spec: { a: on ? [1] : [1, 2] } }), 'spec.a[1] is 2'],
    ['a scope', ({ on }) => widget({}, { namespaced: Boolean(on) }), 'but would be absent'],
    ['an extra resource', ({ on }) => on && widget({}), 'the object is absent'],
    ['a missing resource', ({ on }) => (on ? undefined : widget({})), 'but would be absent'],
    [
      'a read of a resource that is itself the same',
      ({ on }) => {
        const { data } = configMap('source', { data: { a: 'x', b: 'y' } });
        widget({ spec: { a: on ? data.a : data.b } });
      },
      'spec.a is "y", but would be "x"',
    ],
  ])('sees a difference in %s', (_, body, problem) => {
    const composition = define({ on: z.boolean() }, (spec) => {
      configMap('same', { data: { a: 'b' } });
      body(spec);
    });
    expect(() => toRgd(composition)).toThrow(problem);
  });
});

describe('names and self.uid', () => {
  it('reads the UID from the instance', () => {
    const [{ template }] = resourcesOf({}, (_, self) => void configMap('a', { data: { owner: self.uid } }));
    expect(template.data).toEqual({ owner: '${schema.metadata.uid}' });
  });

  it('accepts only the names that kro would choose', () => {
    const withNames = (kind, names) => () => schemaOf({}, undefined, { kind, names });
    expect(withNames('App', { plural: 'apps', shortNames: [] })().kind).toBe('App');
    expect(withNames('App', { plural: 'applications' })).toThrow('kro cannot honour names.plural');
    expect(withNames('Index', { plural: 'indexes' })).toThrow('kro cannot honour names.plural');
    expect(withNames('Pumice', { plural: 'pumices' })).toThrow('kro cannot honour names.plural');
    expect(withNames('Ssh', { plural: 'sshes' })).toThrow('kro cannot honour names.plural');
    expect(withNames('App', { shortNames: ['ap'] })).toThrow('kro cannot honour names.shortNames');
    expect(withNames('App', { categories: ['all'] })).toThrow('kro cannot honour names.categories');
  });

  it('refuses an unknown key of self in an object', () => {
    expect(() => resourcesOf({}, (_, self) => void configMap('a', { data: { a: self.nmae } }))).toThrow('self has no');
  });
});

it("compiles a named call's own function, whatever its name", () => {
  const [{ template }] = resourcesOf({ text: z.string() }, ({ text }) => {
    configMap('a', { data: { v: namedCall('base64', (plain) => plain.trim(), [text]) } });
  });
  expect(template.data.v).toBe('${schema.spec.text.trim()}');
});

describe('a status list of the items that exist', () => {
  const statusWith = (optionsOf) =>
    schemaOf({}, () => {
      const first = configMap('first', {});
      const both = ['a', 'b'].map((id) => configMap(id, {}, optionsOf(id, first)));
      return { uids: both.map((each) => orElse(each.metadata.uid, undefined)) };
    }).status;

  it('compiles where they appear together', () => {
    expect(statusWith((_, first) => ({ dependsOn: [first] })).uids).toBe('${[?a.metadata.?uid, ?b.metadata.?uid]}');
  });

  it('is refused where one can be missing alone', () => {
    expect(() => statusWith((id, first) => (id === 'a' ? { dependsOn: [first] } : {}))).toThrow('any of a, b');
  });
});
