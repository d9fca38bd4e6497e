import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { inspect, promisify } from 'node:util';
import { derive, each, external, generatedSecret, isReady, resource, secretValue, when } from '@trivet/core';
import { configMap, networkPolicy, secret } from '@trivet/kinds';
import { findTool } from '@trivet/testing';
import { describe, expect, test } from 'vitest';
import { applySetId } from '../src/identity.js';
import {
  address,
  app,
  changes,
  failureOf,
  settings,
  task,
  useCluster,
  widget,
  widgetDefinition,
  workload,
} from './support.js';

const { cluster, client, fresh } = await useCluster();

describe.concurrent('deploy', () => {
  test('resolves live values, returns the status, and is deleted from the record alone', async () => {
    const it = await fresh();
    const result = await it.deploy(() => {
      const web = workload('web', { replicas: 2 });
      configMap('clients', { data: { url: `http://${address().spec.clusterIP}` } });
      return { ready: isReady(web), replicas: web.status.readyReplicas };
    });
    expect(result).toMatchObject({ revision: 1, status: { ready: true, replicas: 2 } });
    expect(changes(result)).toEqual({ web: 'created', svc: 'created', clients: 'created' });
    const { spec } = await it.get('Service', 'it-svc');
    expect((await it.get('ConfigMap', 'it-clients')).data.url).toBe(`http://${spec.clusterIP}`);
    expect(await it.status()).toMatchObject({ health: 'healthy', status: { replicas: 2 }, phase: 'deployed' });
    expect(await it.direct.list({ namespace: it.namespace })).toMatchObject([{ name: 'it', kind: 'App', revision: 1 }]);

    const order = (await it.remove()).deleted.map(({ id }) => id);
    expect(order.indexOf('clients')).toBeLessThan(order.indexOf('svc'));
    expect(await it.remains()).toEqual([]);
    expect(await it.remove()).toMatchObject({ found: false });
    expect(await failureOf(it.status())).toMatchObject({ code: 'not-found' });
  });

  test('the record is an ApplySet parent that kubectl recognises and leaves alone', async () => {
    const it = await fresh();
    await it.deploy(settings({ a: '1' }));
    const { metadata } = await it.get('Secret', 'trivet.it');
    expect(metadata.annotations['applyset.kubernetes.io/contains-group-kinds']).toBe('ConfigMap');
    const members = await it.kubectl([
      'get',
      'cm',
      '-o=name',
      `-l=applyset.kubernetes.io/part-of=${metadata.labels['applyset.kubernetes.io/id']}`,
    ]);
    expect(members).toBe('configmap/it-settings\n');

    const env = { KUBECONFIG: cluster.kubeconfig, KUBECACHEDIR: dirname(cluster.kubeconfig), KUBECTL_APPLYSET: 'true' };
    const kubectl = await findTool('kubectl');
    const applyAs = (parent) => {
      const run = promisify(execFile)(
        kubectl,
        ['apply', '-n', it.namespace, '--prune', `--applyset=${parent}`, '-f-'],
        { env },
      );
      run.child.stdin.end(JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'other' } }));
      return run;
    };
    await expect(applyAs('trivet.it')).rejects.toThrow('managed by tooling "trivet"');
    await applyAs('trivet.other');
    const theirs = (await it.get('Secret', 'trivet.other')).metadata.labels['applyset.kubernetes.io/id'];
    expect(applySetId({ name: 'other', namespace: it.namespace })).toBe(theirs);
  });

  test('an unchanged redeploy writes nothing but the lock, and makes no revision', async () => {
    const it = await fresh();
    const body = () => {
      workload('web');
      for (let index = 0; index < 20; index++) configMap(`c${index}`, { data: { index: `${index}` } });
    };
    await it.deploy(body);
    it.log.length = 0;
    const again = await it.deploy(body);
    expect([again.revision, ...new Set(Object.values(changes(again)))]).toEqual([1, 'unchanged']);
    expect(it.log.filter((line) => !/^GET|leases/.test(line))).toEqual([]);
    expect(it.log.filter((line) => line.includes('configmaps'))).toHaveLength(1);
  });

  test('repairs an edit, a removed field, a removed label and a deletion', async () => {
    const it = await fresh();
    const body = () => {
      workload('web', { replicas: 1 });
      for (const id of ['edited', 'emptied', 'unlabelled', 'deleted', 'annotated']) configMap(id, { data: { a: '1' } });
    };
    await it.deploy(body);
    await it.kubectl(['scale', 'deployment/it-web', '--replicas=2']);
    await it.patch('ConfigMap', 'it-edited', { data: { a: '2' } });
    await it.patch('ConfigMap', 'it-emptied', { data: null });
    await it.patch('ConfigMap', 'it-unlabelled', { metadata: { labels: null } });
    await it.patch('ConfigMap', 'it-annotated', { metadata: { annotations: { note: 'mine' } } });
    await it.kubectl(['delete', 'cm', 'it-deleted']);
    const drifted = ['web', 'edited', 'emptied', 'unlabelled'];
    expect((await it.status()).resources.filter((each) => each.drifted).map(({ id }) => id)).toEqual(drifted);
    expect((await it.diff(body)).entries.filter(({ drift }) => drift).map(({ id }) => id)).toEqual([
      ...drifted,
      'deleted',
    ]);

    expect(changes(await it.deploy(body))).toEqual({
      ...Object.fromEntries(drifted.map((id) => [id, 'updated'])),
      deleted: 'created',
      annotated: 'unchanged',
    });
    expect((await it.get('Deployment', 'it-web')).spec.replicas).toBe(1);
    for (const name of await it.names('ConfigMap')) expect((await it.get('ConfigMap', name)).data).toEqual({ a: '1' });
    expect((await it.diff(body)).changed).toBe(false);
  });

  test('the server gets exactly what was written', async () => {
    const it = await fresh();
    const ingress = [{ from: [{ podSelector: { matchLabels: { a: 'b' } } }] }];
    const schema = {
      openAPIV3Schema: { type: 'object', properties: { size: { type: 'string', enum: ['s', 'm'], default: 's' } } },
    };
    const data = { odd: 'a\u007f\u0080\u0085 \u2028 \ufeff\uffff😀\0', text: '${schema.spec.x} $(A) {{ .B }}' };
    await it.deploy(() => {
      networkPolicy('policy', { spec: { podSelector: {}, ingress } });
      resource('crd', widgetDefinition(it.group, { schema }));
      configMap('odd', { data });
    });
    expect((await it.get('NetworkPolicy', 'it-policy')).spec.ingress).toEqual(ingress);
    expect((await it.get('CustomResourceDefinition', `widgets.${it.group}`)).spec.versions[0].schema).toEqual(schema);
    expect((await it.get('ConfigMap', 'it-odd')).data).toEqual(data);
  });

  test('a spec string that looks like a token stays text', async () => {
    const it = await fresh();
    let token = '';
    await it.deploy(() => {
      const text = `${address().spec.clusterIP}`;
      token ||= text;
      configMap('real', { data: { text } });
    });
    await it.deploy((_, self) => void configMap('copy', { data: { text: self.annotations.text } }), {
      annotations: { text: token },
    });
    expect((await it.get('ConfigMap', 'it-copy')).data.text).toBe(token);
  });

  test('bad input is refused before anything is written', async () => {
    const it = await fresh();
    const withGood = (body) => () => {
      configMap('good', {});
      body();
    };
    for (const [body, code, options] of [
      [() => configMap('bad', { metadata: { name: 'Not_Legal' } }), 'invalid-name'],
      [() => resource('bad', { apiVersion: 'apps/v1', kind: 'Deplyment' }), 'unknown-kind'],
      [() => widget('bad', 'absent.trivet.dev'), 'unknown-kind'],
      [() => resource('bad', { apiVersion: 'v1', kind: 'Service' }, { namespaced: false }), 'wrong-scope'],
      [() => {}, 'invalid-name', { name: 'a.b' }],
      [() => {}, 'invalid-option', { atomic: true, wait: false }],
      [() => {}, 'missing-namespace', { namespace: 'absent' }],
    ]) {
      expect(await failureOf(it.deploy(withGood(body), options))).toMatchObject({ code });
    }
    expect(await it.remains()).toEqual([]);
  });

  test('a name in use by another composition is refused, as it would prune everything', async () => {
    const it = await fresh();
    await it.deploy(settings({}));
    const error = await failureOf(
      it.direct.deploy(
        app(() => {}, 'Other'),
        { name: 'it', namespace: it.namespace },
      ),
    );
    expect(error.message).toContain('is an instance of App, not of Other');
    const delegated = { name: 'it', namespace: it.namespace, foreign: 'adopt', statusFrom: 'other' };
    const other = app(() => void configMap('other', {}), 'Other');
    expect((await failureOf(it.direct.deploy(other, delegated))).message).toContain('the same `via`');
    expect(await it.names('ConfigMap')).toEqual(['it-settings']);
  });

  test('creates the namespace on request, and shows server warnings', async () => {
    const it = await fresh({ create: false });
    await it.deploy(() => void resource('old', { apiVersion: 'v1', kind: 'Endpoints' }), { createNamespace: true });
    expect(it.warnings()).toMatch(/Endpoints is deprecated/);
  });

  test('diff and deploy warn of a selector that needs a controller', async () => {
    const it = await fresh();
    const body = () => {
      resource('crd', widgetDefinition(it.group));
      widget('widget', it.group, { spec: { vpcSelector: { matchControllerRef: true } } }, { readyWhen: 'exists' });
    };
    await it.diff(body);
    await it.deploy(body);
    expect(it.warnings().match(/matchControllerRef can never match on direct/g)).toHaveLength(2);
  });

  test('resources may come from a live list, under a live condition', async () => {
    const it = await fresh();
    const body = () => {
      const source = configMap.external('source', { name: 'source' });
      const names = derive(source.data, (data) => Object.keys(data));
      each('copy', names, (name) => configMap('of', { data: { name } }));
      when(
        derive(names, (all) => all.length > 1),
        () => configMap('many', {}),
      );
    };
    const deploying = it.deploy(body);
    await it.waitsFor('source', 'was not found');
    await it.kubectl(['create', 'cm', 'source', '--from-literal=a=1', '--from-literal=b=2']);
    await deploying;
    expect(await it.names('ConfigMap')).toEqual(['it-copy-a-of', 'it-copy-b-of', 'it-many', 'source']);
    await it.patch('ConfigMap', 'source', { data: { a: null } });
    await it.deploy(body);
    await it.remove();
    expect(await it.remains()).toEqual(['source']);
  });

  test('a labelled list is read', async () => {
    const it = await fresh();
    await client.create({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'one', namespace: it.namespace, labels: { team: 'a' } },
    });
    const body = () => ({
      names: derive(external('all', { apiVersion: 'v1', kind: 'ConfigMap', labels: { team: 'a' } }), (all) =>
        all.map((one) => one.metadata.name),
      ),
    });
    expect((await it.deploy(body)).status).toEqual({ names: ['one'] });
  });
});

describe.concurrent('secrets', () => {
  test('no value is in any diff, error, event, annotation, log or history', async () => {
    const it = await fresh();
    const values = ['first-hunter2', 'second-hunter2', 'third hunter2!'];
    const body =
      (value, { leak = false, plain = false } = {}) =>
      () => {
        const password = secretValue(secret('login', { stringData: { password: value } }), 'password');
        const url = derive(password, (text) => `db://${text.toUpperCase()}`);
        task('task', { env: [{ name: 'URL', value: plain ? 'none' : url }] });
        configMap('copy', { metadata: { labels: leak ? { password } : {} }, data: plain ? {} : { url } });
      };
    const seen = [await it.diff(body(values[0])), await it.deploy(body(values[0]))];
    const changed = await it.diff(body(values[1]));
    expect(changed.entries[0]).toMatchObject({
      before: { data: { password: '*** (before)' } },
      after: { data: { password: '*** (after)' } },
    });
    seen.push(changed, await it.diff(body(values[1], { plain: true })), await it.diff(() => {}));
    const errors = [
      await failureOf(it.deploy(body(values[1]))),
      await failureOf(it.deploy(body(values[2], { leak: true }), { replace: true })),
      await failureOf(
        it.deploy(() => void resource('login', { apiVersion: 'v1', kind: 'Secret', stringData: { pin: 73519046 } })),
      ),
      await failureOf(
        it.diff(() => void resource('login', { apiVersion: 'v1', kind: 'Secret', stringData: { pin: 73519046 } })),
      ),
    ];
    expect(errors.map(({ code }) => code)).toEqual(['immutable', 'rejected', 'rejected', 'rejected']);
    seen.push(await it.status(), await it.direct.history({ name: 'it', namespace: it.namespace }), it.events, it.log);
    seen.push(
      (await client.list({ apiVersion: 'v1', kind: 'Secret', namespace: it.namespace })).items.map(
        ({ metadata }) => metadata,
      ),
    );
    const text = inspect([seen, errors], { depth: null, maxArrayLength: null, maxStringLength: null });
    for (const form of ['hunter2', 'HUNTER2', '73519046', ...values.map((value) => btoa(value))])
      expect(text).not.toContain(form);
  });

  describe('that a spec gave, and that is also copied as plain text', () => {
    const body =
      (password, { stopsAfter = undefined, mode = 'a' } = {}) =>
      () => {
        const login = (options) => secret('login', { stringData: { password, user: 'same-user' } }, options);
        const data = { url: `db://${password}@db`, file: `user same-user\npassword ${password}\nmode ${mode}\n` };
        const copy = (options) => configMap('copy', { data }, options);
        const [first, second] = stopsAfter === 'copy' ? [copy, login] : [login, copy];
        const done = first({});
        const bad = stopsAfter && task('bad', { image: 'simulated.invalid/crashing' }, { dependsOn: [done] });
        second({ dependsOn: bad ? [bad] : [] });
      };
    const copyIn = ({ entries }) => entries.find(({ id }) => id === 'copy');

    test('shows where it changes', async () => {
      const it = await fresh();
      await it.deploy(body('old-hunter2'));
      const { before, after } = copyIn(await it.diff(body('new-hunter2', { mode: 'b' })));
      expect([before.data, after.data]).toEqual([
        { url: 'db://*** (before)@db', file: 'user ***\npassword *** (before)\nmode a\n' },
        { url: 'db://*** (after)@db', file: 'user ***\npassword *** (after)\nmode b\n' },
      ]);
    });

    test.each(['login', 'copy'])('is in no diff after a rotation that stopped after the %s', async (stopsAfter) => {
      const it = await fresh();
      await it.deploy(body('old-hunter2'));
      await failureOf(it.deploy(body('new-hunter2', { stopsAfter })));
      const diffs = [await it.diff(body('third-hunter2')), await it.diff(() => {})];
      expect(diffs.map((diff) => copyIn(diff).before.data.url)).toEqual(['db://*** (before)@db', 'db://***@db']);
      expect(JSON.stringify(diffs)).not.toContain('hunter2');
    });
  });

  test('a generated Secret keeps its value, and a dropped key goes', async () => {
    const it = await fresh();
    const body = (stringData) => () => void generatedSecret('login', { keys: ['password'], stringData });
    await it.deploy(body({ user: 'me' }));
    const { password } = (await it.get('Secret', 'it-login')).data;
    expect((await it.diff(body({ user: 'me' }))).changed).toBe(false);
    await it.deploy(body(undefined));
    expect((await it.get('Secret', 'it-login')).data).toEqual({ password });
  });
});

test('more objects than a record can hold are refused before anything is written', async () => {
  const it = await fresh();
  const error = await failureOf(
    it.deploy(() => void Array.from({ length: 12_001 }, (_, index) => configMap(`c${index}`, {}))),
  );
  expect(error).toMatchObject({ code: 'too-large', message: expect.stringContaining('12000 objects') });
  expect(await it.remains()).toEqual([]);
});

describe.concurrent('permissions', () => {
  test('namespace-only rights without watch are enough for everything', async () => {
    const owner = await fresh();
    const verbs = ['get', 'list', 'create', 'update', 'patch', 'delete'];
    const rules = [
      { apiGroups: ['', 'apps', 'coordination.k8s.io'], resources: ['secrets', 'leases', 'deployments'], verbs },
    ];
    const { kubeconfig } = await cluster.createUser({ namespace: owner.namespace, rules });
    const it = await fresh({ create: false, kubeconfig, pollIntervalMs: 100 });
    const options = { namespace: owner.namespace };
    const body = (delay) => () => void workload('web', { image: `simulated.invalid/slow:${delay}` });
    await it.deploy(body(1000), options);
    expect(it.log.join('\n')).toContain('polling');
    expect((await it.diff(body(1), options)).changed).toBe(true);
    await it.deploy(body(1), options);
    await it.rollback(options);
    expect(await failureOf(it.deploy(settings({}), options))).toMatchObject({
      code: 'forbidden',
      message: expect.stringContaining('forbidden'),
    });
    await it.remove(options);
    expect(await owner.remains()).toEqual([]);
  });
});
