import { createHash, X509Certificate } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { edit, generatedSecret, render, secretValue } from '@trivet/core';
import { backend as crossplane } from '@trivet/crossplane';
import { configMap, secret, service } from '@trivet/kinds';
import { backend as kro } from '@trivet/kro';
import { embedManifests, helmChart } from '@trivet/manifests';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { app, changes, failureOf, widgetDefinition } from '../packages/direct/test/support.js';
import { chartOf, configMapOf, deploymentOf, hook, jobOf, secretOf, useCharts, withChart } from './charts/support.js';

const { client, fresh } = await useCharts();

const checksumOf = (name) => `{{ include (print $.Template.BasePath "/${name}.yaml") . | sha256sum | quote }}`;
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

async function expectSteady(it, body) {
  const history = await it.history();
  expect((await it.diff(body)).changed).toBe(false);
  expect(new Set(Object.values(changes(await it.deploy(body))))).toEqual(new Set(['unchanged']));
  expect(await it.history()).toEqual(history);
}

describe('what a chart makes up', () => {
  test('is made once for each instance and kept, whichever function made it', async () => {
    const sources = {
      text: 'randAlphaNum 16',
      piped: '12 | randAlpha | lower',
      ascii: 'randAscii (int (add 20 4))',
      short: 'randNumeric 2',
      bytes: 'randBytes 24',
      number: 'randInt 0 60 | toString',
      uuid: 'uuidv4',
      shuffled: 'printf "%s_%s" (randAlpha 3) (randNumeric 9) | shuffle',
      hashed: 'randAlphaNum 8 | sha256sum | trunc 20',
      htpasswd: 'htpasswd "user" "word"',
      key: 'genPrivateKey "ecdsa"',
      time: 'now | unixEpoch',
      year: 'now.Year | toString',
      fromValue: 'tpl .Values.given .',
      fromDefault: 'tpl .Values.usual .',
    };
    const data = Object.fromEntries(Object.entries(sources).map(([key, source]) => [key, `{{ ${source} | b64enc }}`]));
    const chart = chartOf(
      { login: secretOf('login', data), web: deploymentOf('web', { checksum: checksumOf('login') }) },
      { 'values.yaml': 'usual: "{{ randAlpha 9 }}"' },
    );
    const body = withChart(chart, { given: '{{ randAlpha 7 }}' });
    const [it, other] = [await fresh(), await fresh()];
    await it.deploy(body);
    const login = await it.secret('login');
    expect(login).toMatchObject({
      text: expect.stringMatching(/^[a-zA-Z\d]{16}$/),
      uuid: expect.stringMatching(/^[\da-f]{8}-/),
      htpasswd: expect.stringMatching(/^user:\$2a\$/),
      year: String(new Date().getUTCFullYear()),
    });
    expect(JSON.stringify(login)).not.toMatch(/qqqq|trivet/);

    // As on another machine, which has rendered nothing yet.
    writeFileSync(join(chart, 'Chart.yaml'), 'apiVersion: v2\nname: sample\nversion: 1.0.0\n');
    await expectSteady(it, body);
    await it.kubectl(['delete', 'secret', 'login']);
    await it.deploy(body);
    expect(await it.secret('login')).toEqual(login);

    const elsewhere = withChart(chart, { given: '{{ randAlpha 7 }}' }, { namespace: it.namespace });
    await it.remove();
    await other.deploy(elsewhere);
    expect((await it.secret('login')).text).not.toBe(login.text);
  });

  test('stays while a real change goes out, also within one field, and restarts the pods', async () => {
    const it = await fresh();
    const login = `{{- $password := randAlphaNum (int .Values.length) }}
${secretOf('login', {
  password: '{{ $password | b64enc }}',
  url: '{{ printf "db://app:%s@%s/app" (urlquery $password) .Values.host | b64enc }}',
  header: '{{ printf "%s:%s" .Values.host $password | b64enc | printf "Basic %s" | b64enc }}',
  config: '{{ printf "%stoken: %s\\nhost: %s" .Values.before (randAlphaNum 16) .Values.host | b64enc }}',
})}{{- if .Values.more }}
  copy: {{ $password | b64enc }}
  hash: {{ $password | sha256sum | b64enc }}
{{- end }}`;
    const chart = chartOf({ login, web: deploymentOf('web', { checksum: checksumOf('login') }) });
    const usual = { length: 16, host: 'one', before: '' };
    const body = (values) => withChart(chart, { ...usual, ...values });
    await it.deploy(body({}));
    const { password, config } = await it.secret('login');
    const first = await it.podAnnotations('web');

    const changed = body({ host: 'another', before: 'debug: true\n', more: true });
    await it.deploy(changed);
    expect(await it.secret('login')).toEqual({
      password,
      url: `db://app:${password}@another/app`,
      header: `Basic ${btoa(`another:${password}`)}`,
      config: `debug: true\n${config.replace('host: one', 'host: another')}`,
      copy: password,
      hash: sha256(password),
    });
    expect(await it.podAnnotations('web')).not.toEqual(first);
    await expectSteady(it, changed);
    expect(it.warnings()).toBe('');

    await it.deploy(body({ length: 24 }));
    expect((await it.secret('login')).password).toHaveLength(24);
    expect(it.warnings()).toContain('data.password of the Secret login is made up anew');
    await it.rollback({ revision: 1 });
    expect((await it.secret('login')).password).toBe(password);
    await expectSteady(it, body({}));
  });

  test('certificates are renewed with their authority, when their names change or they grow old', async () => {
    const it = await fresh();
    const pair = (name) => ({
      [`${name}.crt`]: `{{ $${name}.Cert | b64enc }}`,
      [`${name}.key`]: `{{ $${name}.Key | b64enc }}`,
    });
    const chart = chartOf({
      tls: `{{- $ca := genCA "authority" 30 }}{{ $tls := genSignedCert "web" nil (list .Values.host) 30 $ca }}
{{- $other := genSelfSignedCert "other" nil nil 300 }}
${secretOf('tls', { ...pair('tls'), ...pair('other') })}---
${configMapOf('trust', { ca: '|\n{{ $ca.Cert | indent 4 }}' })}`,
      web: deploymentOf('web', { checksum: checksumOf('tls') }),
    });
    async function deployed(host) {
      await it.deploy(withChart(chart, { host }));
      const files = await it.secret('tls');
      const certificate = new X509Certificate(files['tls.crt']);
      const authority = new X509Certificate((await it.get('ConfigMap', 'trust')).data.ca);
      expect([certificate.verify(authority.publicKey), certificate.checkHost(host)]).toEqual([true, host]);
      return { tls: files['tls.crt'], other: files['other.crt'], ...(await it.podAnnotations('web')) };
    }
    const changedIn = (a, b) => Object.keys(a).filter((key) => a[key] !== b[key]);

    const first = await deployed('one.example');
    expect(await deployed('one.example')).toEqual(first);
    const second = await deployed('another.example');
    expect(changedIn(first, second)).toEqual(['tls', 'checksum']);

    const { now } = Date;
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + 21 * 86_400_000);
    onTestFinished(() => clock.mockRestore());
    expect(changedIn(second, await deployed('another.example'))).toEqual(['tls', 'checksum']);
  });

  test('a Job with a random name gets another only when it changes', async () => {
    const it = await fresh();
    const chart = chartOf({ job: jobOf('task-{{ randAlphaNum 6 | lower }}', {}, '{{ .Values.image }}') });
    await it.deploy(withChart(chart, { image: 'task:1' }));
    await expectSteady(it, withChart(chart, { image: 'task:1' }));
    const { resources, pruned } = await it.deploy(withChart(chart, { image: 'task:2' }));
    expect([resources.map(({ change }) => change), pruned.length]).toEqual([['created'], 1]);
  });

  test('two first deploys at once agree on it', async () => {
    const it = await fresh();
    const body = withChart(chartOf({ login: secretOf('login', { password: '{{ randAlphaNum 16 | b64enc }}' }) }));
    const results = await Promise.all([it.deploy(body), it.deploy(body)]);
    expect(results.flatMap((result) => Object.values(changes(result))).sort()).toEqual(['created', 'unchanged']);
  });

  test('is masked where it is copied from a Secret', async () => {
    const it = await fresh();
    const all = `{{ $word := randAlphaNum 16 }}\n${secretOf('login', { url: '{{ print "db://" $word | b64enc }}' })}---\n${configMapOf('leak', { word: '{{ $word }}' })}`;
    const { entries } = await it.diff(withChart(chartOf({ all })));
    expect(entries.find(({ id }) => id.endsWith('leak')).after.data).toEqual({ word: expect.stringContaining('***') });
  });

  test('a template for another program stays as it is', () => {
    const text = '{{ now }} {{ .word | bcrypt }} {{ keys . }}';
    const chart = chartOf({ main: configMapOf('main', { text: '{{ .Values.text | quote }}' }) });
    const { objects, notes } = render(app(withChart(chart, { text })), { name: 'it' });
    expect([objects[0].data, notes]).toEqual([{ text }, undefined]);
  });
});

describe('the cluster', () => {
  test('is seen with cluster: true as Helm sees it, and a second deploy restarts nothing', async () => {
    const [ours, helms] = [await fresh(), await fresh()];
    const sees = {
      version: '.Capabilities.KubeVersion.Version',
      removed: '.Capabilities.APIVersions.Has "policy/v1beta1"',
      kind: '"apps/v1/Deployment" | $.Capabilities.APIVersions.Has',
      ownKind: `.Capabilities.APIVersions.Has "${ours.group}/v1/Widget"`,
      found: '(lookup "v1" "ConfigMap" .Release.Namespace "given").data.text',
      missing: 'lookup "v1" "ConfigMap" .Release.Namespace "absent" | toJson',
      number: 'eq (index (lookup "v1" "Service" "default" "kubernetes").spec.ports 0).port 443',
      list: '(lookup "v1" "Service" "default" "").items | len',
    };
    const data = Object.fromEntries(Object.entries(sees).map(([key, source]) => [key, `{{ ${source} | quote }}`]));
    const login = `{{- $old := (lookup "v1" "Secret" .Release.Namespace "login").data }}
${secretOf('login', { password: '{{ if $old }}{{ $old.password }}{{ else }}{{ randAlphaNum 16 | b64enc }}{{ end }}', host: '{{ .Values.host | b64enc }}' })}`;
    const chart = chartOf(
      {
        sees: configMapOf('sees', data),
        login,
        later: `{{ if .Release.IsUpgrade }}\n${configMapOf('later', {}, hook('post-upgrade'))}{{ end }}`,
        web: deploymentOf('web', {
          sum: checksumOf('login'),
          checksum: checksumOf('login').replace('quote', 'trunc 6 | quote'),
        }),
        event: configMapOf(
          '{{ ternary "upgraded" "installed" .Release.IsUpgrade }}',
          {},
          hook('pre-install,pre-upgrade'),
        ),
      },
      { 'crds/widget.yaml': JSON.stringify(widgetDefinition(ours.group)) },
    );
    const text = 'a "b" `c` {{ fail "d" }} \\ <é>\n';
    for (const it of [ours, helms]) await it.kubectl(['create', 'configmap', 'given', `--from-literal=text=${text}`]);
    const body = (host) => withChart(chart, { host }, { cluster: true });
    await ours.deploy(body('one'));
    await helms.helm('install', 'web', chart, '--set=host=one');
    const seen = (await ours.get('ConfigMap', 'sees')).data;
    expect(seen).toEqual((await helms.get('ConfigMap', 'sees')).data);
    expect(seen).toMatchObject({ removed: 'false', ownKind: 'true', found: text, number: 'true' });

    const [first, { password }] = [await ours.podAnnotations('web'), await ours.secret('login')];
    await expectSteady(ours, body('one'));
    await expectSteady(ours, body('one'));
    await ours.deploy(body('another'));
    expect(await ours.podAnnotations('web')).not.toEqual(first);
    expect(await ours.secret('login')).toEqual({ password, host: 'another' });
    expect(ours.hookRuns()).toEqual(['pre-install installed', 'pre-upgrade upgraded', 'post-upgrade later']);
  });

  test('without it, a deploy warns of what its capabilities would change, and render says what it assumed', async () => {
    const it = await fresh();
    const monitor = `{{ if .Capabilities.APIVersions.Has "${it.group}/v1" }}\n${configMapOf('monitor')}{{ end }}`;
    const body = withChart(chartOf({ main: configMapOf('main'), monitor }));
    await it.deploy(body);
    expect(it.warnings()).toBe('');

    const crd = widgetDefinition(it.group);
    await client.create(crd);
    await it.kubectl(['wait', '--for=condition=Established', `crd/${crd.metadata.name}`]);
    await it.deploy(body);
    expect(it.warnings()).toMatch(
      /^chart: With this cluster's capabilities, the chart would add ConfigMap monitor.*cluster: true/,
    );
    expect(await it.names('ConfigMap')).toEqual(['main']);
    expect(render(app(body), { name: 'it' }).notes).toEqual([expect.stringContaining('assumes Kubernetes 1.34.0')]);
  });
});

describe('values', () => {
  const shown = configMapOf('main', { values: '{{ toJson .Values | quote }}' });
  const valuesOf = (body) =>
    JSON.parse(render(app(body), { name: 'it' }).resources['chart/configmap-main'].data.values);

  test('files are merged as Helm merges them, however they were saved', async () => {
    const files = { 'a.yaml': 'map: {b: 2, c: 2}\nlist: [2]\n', 'b.yaml': '\uFEFFmap:\r\n  a: null\r\n  c: 3\r\n' };
    const chart = chartOf({ shown }, { 'values.yaml': 'map: {a: 1, d: 1}\nlist: [1, 1]', ...files });
    const valuesFiles = Object.keys(files).map((file) => join(chart, file));
    const it = await fresh();
    await it.helm('install', 'web', chart, ...valuesFiles.map((file) => `--values=${file}`), '--set=map.b=4');
    const ours = valuesOf(withChart(chart, { map: { b: 4 } }, { valuesFiles }));
    expect(ours).toEqual(JSON.parse((await it.get('ConfigMap', 'main')).data.values));
    expect(ours).toEqual({ map: { b: 4, c: 3, d: 1 }, list: [2] });
    expect(() => valuesOf(withChart(chart, {}, { valuesFiles: ['absent.yaml'] }))).toThrow('there is no such file');
  });

  test('a declared one is known at once, and must not change afterwards', () => {
    const chart = chartOf({ shown });
    const body = (isRenamed) => () => {
      const auth = secret('auth', { stringData: { user: 'app' } });
      helmChart('chart', { chart, values: { name: auth.metadata.name, host: `${auth.metadata.name}.svc` } });
      if (!isRenamed) return;
      edit(auth, (draft) => {
        draft.metadata.name = 'other';
      });
    };
    expect(valuesOf(body(false))).toEqual({ name: 'it-auth', host: 'it-auth.svc' });
    expect(() => valuesOf(body(true))).toThrow(
      /chart-values.*was given auth.metadata.name, which is changed afterwards/,
    );
  });

  test('a Pending one reaches every field that the chart makes of it', async () => {
    const it = await fresh();
    const chart = chartOf({
      login: secretOf('login', {
        given: '{{ .Values.password | b64enc }}',
        url: '{{ printf "db://%s@%s" (randAlphaNum 12) .Values.host | b64enc }}',
      }),
      web: deploymentOf('web', { host: '{{ .Values.host | quote }}', sum: '{{ sha256sum .Values.host | quote }}' }),
      migrate: configMapOf('migrate', { host: '{{ .Values.host | quote }}' }, hook('pre-install,pre-upgrade')),
    });
    const body = () => {
      const db = service('db', { spec: { ports: [{ port: 5432 }] } });
      const password = secretValue(generatedSecret('auth', { keys: ['password'] }), 'password');
      helmChart('chart', { chart, values: { host: db.spec.clusterIP, password } });
    };
    expect((await it.diff(body)).entries.map(({ hook, action }) => hook ?? action)).toContain('pre-install');
    await it.deploy(body);
    const host = (await it.get('Service', 'it-db')).spec.clusterIP;
    expect(await it.podAnnotations('web')).toEqual({ host, sum: sha256(host) });
    expect((await it.get('ConfigMap', 'migrate')).data).toEqual({ host });
    expect(await it.secret('login')).toEqual({
      given: (await it.secret('it-auth')).password,
      url: expect.stringMatching(new RegExp(`^db://(?!qqqq)\\w{12}@${host}$`)),
    });
    await expectSteady(it, body);
    expect(it.hookRuns()).toEqual(['pre-install migrate']);
  });

  test.each([
    ['a name', configMapOf('"{{ .Values.mode }}"'), 'which objects it has, or their names,'],
    ['a branch', configMapOf('main', { fast: '{{ eq .Values.mode "fast" | quote }}' }), 'data.fast in'],
  ])('a Pending one that decides %s is refused before the chart is written', async (_, main, what) => {
    const it = await fresh();
    const chart = chartOf({ main, other: configMapOf('other') });
    await it.kubectl(['create', 'configmap', 'given', '--from-literal=mode=fast']);
    const body = () =>
      void helmChart('chart', { chart, values: { mode: configMap.external('given', { name: 'given' }).data.mode } });
    const { message } = await failureOf(it.deploy(body));
    expect(message).toMatch(/chart-values.cluster.test.ts:\d+/);
    expect(message).toContain(`The chart decides ${what}`);
    expect(await it.names('ConfigMap')).toEqual(['given']);
  });

  test('a slip in the name of an option is refused', () => {
    expect(() => valuesOf(withChart('.', {}, { valueFiles: [] }))).toThrow('Did you mean "valuesFiles"?');
    expect(() => valuesOf(() => void helmChart('chart', { chart: '.', value: {} }))).toThrow('Did you mean "values"?');
  });
});

test.each([
  ['hooks', configMapOf('main', {}, hook('pre-install')), {}, 'helm-hooks'],
  ['a password', secretOf('login', { word: '{{ randAlphaNum 9 | b64enc }}' }), {}, 'unsteady-chart'],
  ['the date', configMapOf('main', { day: '{{ now | date "2006-01-02" | quote }}' }), {}, 'unsteady-chart'],
  ['cluster: true', configMapOf('main'), { cluster: true }, 'unsupported'],
])('kro, Crossplane and a bundle refuse a chart with %s, and point to Flux', (_, main, options, code) => {
  const composition = app(withChart(chartOf({ main }), {}, { namespace: 'fixed', ...options }));
  const refusal = expect.objectContaining({ code, id: 'chart', fix: expect.stringContaining('helmRelease') });
  for (const backend of [kro, crossplane]) expect(() => backend.check(composition, {})).toThrow(refusal);
  expect(() => embedManifests(() => render(composition, { name: 'it' }))).toThrow(refusal);
});

test('kro takes a chart that makes things up only in hooks that are skipped', () => {
  const chart = chartOf({
    main: configMapOf('main'),
    task: jobOf('task-{{ randAlpha 5 | lower }}', hook('pre-install')),
  });
  expect(kro.check(app(withChart(chart, {}, { namespace: 'fixed', hooks: 'skip' })), {})).toEqual([]);
});

test("a map's keys come in one order, whatever Go's is", () => {
  const keys = '{{ keys .Values.a .Values.b | join "" }}-{{ .Values.none | keys | len }}';
  const values = { a: { d: 1, c: 1, b: 1, a: 1 }, b: { z: 1, y: 1 } };
  const { objects } = render(app(withChart(chartOf({ main: configMapOf('main', { keys }) }), values)), { name: 'it' });
  expect(objects[0].data).toEqual({ keys: 'abcdyz-0' });
});
