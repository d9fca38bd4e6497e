import { join } from 'node:path';
import { generatedSecret } from '@trivet/core';
import { configMap, namespace, pod, secret, service, simpleDeployment } from '@trivet/kinds';
import { backend as kro } from '@trivet/kro';
import { defineProject, ProjectError, renderProject, selectInstances } from '@trivet/project';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { project as folderWith, typeErrors } from '../../../apps/cli/test/project.js';
import { app, failureOf, folderOf, instance } from './support.js';

const rendering = (instances, policies = [], options = {}) =>
  renderProject(defineProject({ instances, policies }), options);

describe('defineProject', () => {
  const needsOf = (instances) => Object.fromEntries(defineProject({ instances }).instances.map((i) => [i.id, i.needs]));
  const at = (context, namespace, name, needs?) => instance(name, undefined, { context, namespace, needs });

  test('a need by name is the nearest instance of that name', () => {
    const operator = at('a', 'system', 'operator');
    const all = [
      operator,
      ...['x', 'y'].flatMap((namespace) => [at('a', namespace, 'db', [operator]), at('a', namespace, 'web', ['db'])]),
      at('b', 'x', 'db'),
      at('b', 'z', 'web', ['db', 'a:x/web', 'y/db']),
    ];
    expect(needsOf(all)).toMatchObject({
      'a:x/db': ['a:system/operator'],
      'a:x/web': ['a:x/db'],
      'a:y/web': ['a:y/db'],
      'b:z/web': ['b:x/db', 'a:x/web', 'a:y/db'],
    });
  });

  test.each([
    ['an unknown need', [at('a', 'x', 'db'), at('a', 'x', 'web', ['bd'])], /no other instance.*\nDid you mean "db"/],
    ['an unclear need', [at('a', 'x', 'db'), at('a', 'y', 'db'), at('a', 'z', 'web', ['db'])], /a:x\/db, a:y\/db/],
    ['a cycle', [at('a', 'x', 'p', ['q']), at('a', 'x', 'q', ['p'])], /a:x\/p -> a:x\/q -> a:x\/p/],
    ['one instance twice', [instance('a'), instance('a')], /a is listed twice/],
    ['value for values', [{ ...instance('a'), value: {} }], /instances\[0\] \("a"\) has no "value".*\n.*"values"/],
    ['no composition', [{ name: 'a' }], /needs what compose\(…\) returns as its composition/],
    ['needs that are no list', [{ ...instance('a'), needs: 'b' }], /needs a list of instances/],
    ['a list in the list', [[instance('a')]], /needs a list of objects as its instances/],
  ])('refuses %s, at its line', (_, instances, message) => {
    expect(() => defineProject({ instances })).toThrow(message);
    expect(() => defineProject({ instances })).toThrow(/project\.test\.ts:\d+: /);
  });

  test('types the values of each instance by its own composition', () => {
    const folder = folderWith({
      'a.ts': `import { compose } from '@trivet/core';
        import { defineProject } from '@trivet/project';
        import { z } from 'zod';
        const spec = z.object({ size: z.int(), tier: z.enum(['s', 'l']), disk: z.object({ class: z.string() }).optional(),
          labels: z.record(z.string(), z.string()).optional(), zones: z.array(z.string()).optional() });
        const Db = compose({ apiVersion: 'a.io/v1', kind: 'Db', spec }, () => {});
        const Web = compose({ apiVersion: 'a.io/v1', kind: 'Web', spec: z.object({ image: z.string() }) }, () => {});
        const db = { composition: Db, name: 'db', values: { size: 1 } };
        defineProject({ instances: [db, { composition: Web, name: 'web', needs: [db] },
          { composition: Db, name: 'b', values: { tier: 's', disk: null, labels: { a: 'b' }, zones: ['a'] } }] });
        defineProject({ instances: ['a', 'b'].flatMap((env) => [
          { composition: Db, name: 'db', namespace: env, values: { size: 1 }, tags: { env } },
          { composition: Web, name: 'web', namespace: env, values: { image: env }, needs: ['db'], via: 'kro' },
        ]), policies: [({ manifest, instance }) => instance.tags.env === 'a' && manifest.spec.replicas > 1 && 'One.'] });
        // @ts-expect-error: the wrong type
        defineProject({ instances: [{ composition: Db, name: 'db', values: { size: 'big' } }] });
        // @ts-expect-error: a misspelt field
        defineProject({ instances: [{ composition: Db, name: 'db', values: { size: 1, disk: { clas: 'a' } } }] });
        // @ts-expect-error: the values of the other composition
        defineProject({ instances: ['a'].flatMap((image) => [{ composition: Web, name: 'a', values: { image } }, { composition: Db, name: 'b', values: { size: 1, image } }]) });
        // @ts-expect-error: the wrong type, in a mapped list
        defineProject({ instances: ['a'].map((name) => ({ composition: Web, name, values: { image: 1 } })) });`,
    });
    expect(typeErrors(folder)).toBe('');
  });
});

describe('a selection', () => {
  const project = defineProject({
    instances: ['dev', 'test', 'prod'].flatMap((env) =>
      ['db', 'web'].map((name) => instance(name, undefined, { namespace: env, tags: { env } })),
    ),
  });
  const ids = (selection) => selectInstances(project, selection).map(({ id }) => id);

  test('needs every tag, with any of its values', () => {
    expect(ids({ env: ['dev', 'prod'], name: 'db' })).toEqual(['dev/db', 'prod/db']);
  });

  test.each([
    [{ evn: 'dev' }, /no instance has the tag "evn"\.\nDid you mean "env"/i],
    [{ env: ['dev', 'prd'] }, /env=prd\.\nDid you mean "prod"/],
    [{ env: 'dev', namespace: 'prod' }, /env=dev and namespace=prod/],
  ])('of nothing is refused: %j', (selection, message) => expect(() => ids(selection)).toThrow(message));
});

test('values lie over the files, and later files over earlier ones', async () => {
  const folder = folderOf({ 'a.yaml': '\uFEFFa: file\r\nb: file\r\nc: file\r\nd: file', 'b.json': '{"b": "later"}' });
  const valuesFiles = ['a.yaml', 'b.json'].map((name) => join(folder, name));
  const one = instance('a', (data) => void configMap('c', { data }), { valuesFiles, values: { c: 'own', d: null } });
  expect((await rendering([one])).instances[0].objects[0].data).toEqual({ a: 'file', b: 'later', c: 'own' });
});

test('all that is wrong with all instances is reported together', async () => {
  const error = await failureOf(() =>
    rendering([
      { composition: app(() => {}, z.object({ size: z.int() })), name: 'spec' },
      instance('fine'),
      instance('file', undefined, { valuesFiles: ['missing.yaml'] }),
      instance('via', undefined, { via: 'dircet' }),
      instance('kro', () => void configMap('c', {}, { keep: true }), { via: kro }),
    ]),
  );
  expect(error).toBeInstanceOf(ProjectError);
  expect(error.findings.map(({ instance }) => instance)).toEqual(['spec', 'file', 'via', 'kro']);
  expect(error.message).toContain(join(import.meta.dirname, 'missing.yaml'));
  expect(error.message).toContain('Did you mean "direct"?');
});

describe('one object in two instances', () => {
  const home = (options?, labels?) => () => void namespace('home', { metadata: { name: 'home', labels } }, options);
  const shared = { shared: true };

  test('is refused, with both lines', async () => {
    const { code, message } = await failureOf(() => rendering([instance('a', home()), instance('b', home())]));
    expect(code).toBe('claimed-twice');
    expect(message).toMatch(/^b: \S+test\.ts:\d+: home: The Namespace "home" is also claimed by a \(\S+test\.ts:\d+\)/);
  });

  test('is fine in two clusters, or if both share it alike', async () => {
    await rendering([instance('a', home(), { context: 'one' }), instance('b', home(), { context: 'two' })]);
    await rendering([instance('a', home(shared)), instance('b', home(shared))]);
    const differing = [instance('a', home(shared)), instance('b', home(shared, { b: 'b' }))];
    await expect(rendering(differing)).rejects.toThrow('where it differs');
    await expect(rendering([instance('a', home(shared)), instance('b', home())])).rejects.toThrow('also claimed');
  });

  test('is refused where a controller would make one, as are two definitions of one kind', async () => {
    const fixed = (name) => () => void configMap('c', { metadata: { name } });
    const viaKro = (name, body) => ({ composition: app(body, z.object({})), name, via: kro });
    await expect(rendering([instance('a', fixed('x')), viaKro('b', fixed('x'))])).rejects.toThrow('also claimed');
    await expect(rendering([viaKro('a', fixed('x')), viaKro('b', fixed('y'))])).rejects.toThrow('one composition');
  });
});

describe('policies', () => {
  const noPods = ({ manifest }) => (manifest.kind === 'Pod' ? 'Use a Deployment.' : undefined);
  const pinned = ({ manifest }) =>
    manifest.spec?.template?.spec.containers.map(({ image }) => !image.includes(':') && `Pin ${image}.`);
  const bare = (env?) => pod('bare', { spec: { containers: [{ name: 'a', image: 'a', env }] } });
  const address = () => service('svc', { spec: { ports: [{ port: 80 }] } }).spec.clusterIP;

  test('report every finding, with its instance and the line of its object', async () => {
    const body = () => {
      bare();
      simpleDeployment('web', { image: 'web' });
    };
    const { code, findings } = await failureOf(() =>
      rendering([instance('a', body), instance('b', body)], [noPods, pinned]),
    );
    expect(code).toBe('policy');
    expect(findings.map(({ instance, error }) => `${instance} ${error.id} ${error.problem}`)).toEqual([
      'a bare Use a Deployment.',
      'a web Pin web.',
      'b bare Use a Deployment.',
      'b web Pin web.',
    ]);
    const [{ source: ofPod }, { source: ofWeb }] = findings.map(({ error }) => error);
    expect([ofPod.file, ofWeb.line - ofPod.line]).toEqual([import.meta.filename, 6]);
  });

  test('judge an object with a live value at once, unless they read that value', async () => {
    const livePod = instance('a', () => void bare([{ name: 'IP', value: address() }]));
    await expect(rendering([livePod], [noPods])).rejects.toThrow('Use a Deployment.');
    const liveImage = instance('a', () => void simpleDeployment('web', { image: `${address()}/web:1` }));
    expect((await rendering([liveImage], [pinned])).instances[0].blocked).toMatchObject([{ id: 'web' }]);
  });

  test('see what the spec renders for an instance that goes through a controller, and say so', async () => {
    const viaKro = (body) => [{ composition: app(body, z.object({})), name: 'a', via: 'kro' }];
    await expect(
      rendering(
        viaKro(() => void bare()),
        [noPods],
        { backends: [kro] },
      ),
    ).rejects.toThrow('Use a Dep');
    const live = viaKro(() => void configMap('c', { data: { ip: address() } }));
    const { instances, notes } = await rendering(live, [noPods], { backends: [kro] });
    expect(instances[0].objects.map(({ kind }) => kind)).toEqual(['ResourceGraphDefinition', 'App']);
    expect(notes[0].message).toMatch(/what its spec renders.* kro will make.*live values in c\./);
  });

  test('cannot change an object, or give its secrets away', async () => {
    const keys = instance('a', () => void secret('keys', { stringData: { key: 'hunter2-hunter2' } }));
    const meddling = ({ manifest }) => void Object.assign(manifest.metadata, { name: 'other' });
    expect((await rendering([keys], [meddling])).instances[0].objects[0].metadata.name).toBe('a-keys');
    const { message } = await failureOf(() => rendering([keys], [({ manifest }) => JSON.stringify(manifest)]));
    expect(message).toContain('"key":"***"');
  });

  test('see a generated Secret, though not its values', async () => {
    const generated = instance('a', () => void generatedSecret('auth', { keys: ['password'] }));
    await expect(rendering([generated], [({ manifest }) => `No ${manifest.kind}.`])).rejects.toThrow('No Secret.');
  });

  test.each([
    ['throws', ({ manifest }) => manifest.spec.replicas, /policies\[0\] threw TypeError/],
    ['is asynchronous', async () => 'No.', /returned a promise/],
    ['answers true', () => true, /returned something other than text/],
  ])('one that %s lets nothing pass', (_, policy, message) =>
    expect(rendering([instance('a', () => void configMap('c', {}))], [policy])).rejects.toThrow(message),
  );
});
