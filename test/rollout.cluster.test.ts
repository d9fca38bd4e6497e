// A staged rollout. See crossplane-cluster.ts for the real Crossplane, on which it is over 30 composites.
import { backend as crossplane } from '@trivet/crossplane';
import { rollout } from '@trivet/fleet';
import { describe, expect, test } from 'vitest';
import * as onCrossplane from './crossplane-cluster.js';

const { client, cluster, expectSuccess, functionsOf, installOnCrossplane, run, shipped, soon } = onCrossplane;
const MARK = 'trivet.dev/rollout';
const PAUSED = 'crossplane.io/paused';

const sourceOf = (kind, version, more) => `import { compose } from '@trivet/core';
import { configMap, simpleDeployment } from '@trivet/kinds';
import { z } from 'zod';
const spec = z.object({ tier: z.string().default('free') });
export default compose({ apiVersion: 'rollout.example.com/v1', kind: '${kind}', spec }, ({ tier }) => {
  configMap('settings', { data: { version: '${version}' } });
  ${more}
  return { from${version}: true };
});`;

/** Composites `c00`, `c01` and so on, made as kubectl makes them, and running version `v1`. */
class Fleet {
  static async of(count, { onTestFinished }, specs = {}) {
    const fleet = new Fleet(onCrossplane.uniqueKind('App'), await onCrossplane.createNamespace());
    fleet.first = await fleet.version('v1');
    onTestFinished(() => onCrossplane.retire(fleet.first));
    await installOnCrossplane(fleet.first);
    const names = Array.from({ length: count }, (_, index) => `c${String(index).padStart(2, '0')}`);
    for (const name of names) await fleet.create(name, specs[name]);
    await fleet.untilReady();
    return fleet;
  }

  constructor(kind, namespace) {
    this.type = { apiVersion: 'rollout.example.com/v1', kind, namespace };
  }

  version = (version, more = '') => shipped(sourceOf(this.type.kind, version, more));
  stage = async (...args) => installOnCrossplane(await this.version(...args), { stage: true });
  rollout = (options) => rollout(cluster, crossplane, this.first.composition, { timeoutMs: 90_000, ...options });
  patch = (name, patch) => client.patch({ ...this.type, name }, patch, { fieldManager: 'kubectl' });
  composites = async () => (await client.list(this.type)).items;

  create(name, spec = {}) {
    const { namespace, ...type } = this.type;
    return soon(() => client.create({ ...type, metadata: { name, namespace }, spec }, { fieldManager: 'kubectl' }));
  }

  untilReady() {
    const isReady = ({ status }) =>
      status?.conditions.some(({ type, status }) => type === 'Ready' && status === 'True');
    return soon(async () => expect((await this.composites()).filter((each) => !isReady(each))).toEqual([]));
  }

  async objects() {
    const { items } = await client.list({ apiVersion: 'v1', kind: 'ConfigMap', namespace: this.type.namespace });
    return items.filter(({ metadata }) => metadata.name.endsWith('-settings'));
  }

  /** The version that each composite's object has, in the order of their names. */
  versions = async () => (await this.objects()).map(({ data }) => data.version);

  /** What a rollout writes into the composites. */
  async marks() {
    const marksOf = ({ metadata: { annotations = {} }, spec }) => [
      spec.crossplane.compositionUpdatePolicy,
      ...[MARK, PAUSED].filter((key) => key in annotations),
    ];
    return (await this.composites()).map((composite) => marksOf(composite).join(' '));
  }
}

const times = (count, value) => Array(count).fill(value);
const FAILS_IF_PAID = "if (tier === 'paid') throw new Error('A planted failure.');";

// On the real Crossplane each test has Functions of its own, whose processes would crowd a small machine.
describe('a staged rollout', { concurrent: !onCrossplane.isReal, timeout: 900_000 }, () => {
  test('stops at a planted failure, and is undone', async (context) => {
    const [count, batch] = onCrossplane.isReal ? [30, 5] : [8, 2];
    const culprit = `c${String(2 * batch + 1).padStart(2, '0')}`;
    const fleet = await Fleet.of(count, context, { [culprit]: { tier: 'paid' } });
    const uids = (await fleet.objects()).map(({ metadata }) => metadata.uid);
    const { file, image } = await fleet.version('v2', FAILS_IF_PAID);
    const install = (...flags) => run('crossplane', 'install', file, '--image', image, ...flags);
    expect((await install('--stage')).stderr).toContain('A planted failure.');
    await expectSuccess(install('--stage', '--allow-breaking-changes'));

    await fleet.create('late');
    await soon(async () => expect(await fleet.versions()).toEqual([...times(count, 'v1'), 'v2']));
    expect((await install()).stderr).toContain('error [rolling-out]');

    const { code, stderr } = await run('crossplane', 'rollout', file, '--batch', `${batch}`);
    expect(code).toBe(1);
    expect(stderr).toContain(`stopped with ${3 * batch} of ${count} instances moved`);
    expect(stderr).toMatch(new RegExp(`/${culprit}: .*A planted failure`));
    const reached = [...times(2 * batch + 1, 'v2'), 'v1', ...times(batch - 2, 'v2')];
    await soon(async () =>
      expect(await fleet.versions()).toEqual([...reached, ...times(count - 3 * batch, 'v1'), 'v2']),
    );

    expect(await expectSuccess(run('crossplane', 'rollout', file, '--undo'))).toContain('Deleted the Function');
    expect(await fleet.versions()).toEqual(times(count + 1, 'v1'));
    expect(await fleet.marks()).toEqual(times(count + 1, 'Automatic'));
    expect((await fleet.objects()).slice(0, count).map(({ metadata }) => metadata.uid)).toEqual(uids);
    expect(await functionsOf(fleet.type.kind)).toEqual([`function-${fleet.type.kind.toLowerCase()}`]);

    await fleet.create('later');
    await soon(async () => expect(await fleet.versions()).toEqual(times(count + 2, 'v1')));
    await expect(fleet.rollout({ undo: true })).rejects.toThrow('none to undo');
  });

  test('stops at a composite that stays unready, and carries on with mended code', async (context) => {
    const fleet = await Fleet.of(3, context, { c01: { tier: 'paid' } });
    await fleet.stage('v2', "if (tier === 'paid') simpleDeployment('web', { image: 'simulated.invalid/unready' });");
    const timeoutMs = onCrossplane.isReal ? 40_000 : 20_000;
    await expect(fleet.rollout({ timeoutMs })).rejects.toThrow(/2 of 3 instances moved.*\n.*c01: web/);
    expect(await fleet.versions()).toEqual(['v2', 'v2', 'v1']);

    await fleet.stage('v3');
    const { moved, deleted } = await fleet.rollout();
    expect([moved.length, deleted.length]).toEqual([3, 2]);
    expect(await fleet.versions()).toEqual(times(3, 'v3'));
    expect(await fleet.marks()).toEqual(times(3, 'Automatic'));
    expect(await functionsOf(fleet.type.kind)).toHaveLength(1);

    // An ordinary install follows a finished rollout, and reaches all at once.
    await installOnCrossplane(await fleet.version('v4'));
    await soon(async () => expect(await fleet.versions()).toEqual(times(3, 'v4')));
  });

  test('that is interrupted after each composite carries on where it was', async (context) => {
    const fleet = await Fleet.of(3, context);
    await fleet.stage('v2');
    const moved = [];
    for (const _ of times(3)) {
      const stop = new AbortController();
      const onEvent = ({ type, id }) => type === 'applied' && moved.push(id.split('/')[1]) && stop.abort();
      await fleet.rollout({ onEvent, signal: stop.signal }).catch(() => {});
    }
    expect(moved).toEqual(['c00', 'c01', 'c02']);
    expect((await fleet.rollout()).moved).toEqual([]);
    expect(await fleet.versions()).toEqual(times(3, 'v2'));
    expect(await fleet.marks()).toEqual(times(3, 'Automatic'));
  });

  test('and its undoing wait for no composite that was unready before', async (context) => {
    const fleet = await Fleet.of(1, context);
    const unready = "if (tier === 'paid') simpleDeployment('web', { image: 'simulated.invalid/unready' });";
    await installOnCrossplane(await fleet.version('v2', unready));
    await fleet.create('ill', { tier: 'paid' });
    await soon(async () => expect(await fleet.versions()).toEqual(['v2', 'v2']));

    const next = await fleet.version('v3', unready);
    await installOnCrossplane(next, { stage: true });
    expect((await fleet.rollout({ undo: true })).moved).toEqual([]);

    await installOnCrossplane(next, { stage: true });
    const warnings = [];
    await fleet.rollout({ onEvent: ({ type, message }) => type === 'warning' && warnings.push(message) });
    expect(warnings).toEqual(['It was not ready before, so it need not be now.']);
    expect(await fleet.versions()).toEqual(['v3', 'v3']);
  });

  test('keeps what people have set on their composites', async (context) => {
    const fleet = await Fleet.of(4, context);
    await fleet.patch('c00', { spec: { crossplane: { compositionUpdatePolicy: 'Manual' } } });
    await fleet.patch('c01', { metadata: { annotations: { [PAUSED]: 'true' } } });
    await fleet.stage('v2');
    await fleet.patch('c02', { metadata: { annotations: { [MARK]: null } } });

    const { skipped, deleted } = await fleet.rollout();
    expect({ skipped, deleted }).toMatchObject({ skipped: [{ reason: 'it is paused' }], deleted: [] });
    expect(await fleet.versions()).toEqual(['v2', 'v1', 'v1', 'v2']);
    expect(await fleet.marks()).toEqual(['Manual', `Automatic ${PAUSED}`, 'Manual', 'Automatic']);

    await fleet.patch('c01', { metadata: { annotations: { [PAUSED]: null } } });
    await soon(async () => expect(await fleet.versions()).toEqual(['v2', 'v2', 'v1', 'v2']));
  });
});

test('kro has no stages, and says that all instances change at once', async () => {
  const { file } = await onCrossplane.written(sourceOf('App', 'v1', ''));
  const { code, stderr } = await run('kro', 'install', file, '--stage');
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('at once') });
});
