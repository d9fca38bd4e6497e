// Seeded changes to code and schema over live instances: what `plan` said is what then happens.
//
// KRO_KUBECONFIG and CROSSPLANE_KUBECONFIG name throwaway clusters in which the real controllers run. For Crossplane,
// CROSSPLANE_REGISTRY is a registry that it pulls from, and CROSSPLANE_BASE an image of Node. SEEDS and FIRST_SEED widen it.
import { randomUUID } from 'node:crypto';
import { connect } from '@trivet/direct';
import { plan } from '@trivet/fleet';
import { startControlPlane } from '@trivet/testing';
import { afterAll, describe, expect, test } from 'vitest';
import { seeded } from './expressions.js';
import { expectAsPlanned, objectsOf } from './live-api/compare.js';
import { edit, firstVersion, SPECS, sourceOf } from './live-api/edits.js';
import { crossplaneWorld, directWorld, kroWorld, pipelineWorld, soon } from './live-api/worlds.js';
import { load, project } from './project.js';

const { KRO_KUBECONFIG, CROSSPLANE_KUBECONFIG, CROSSPLANE_REGISTRY, CROSSPLANE_BASE } = process.env;
const { SEEDS = 2, FIRST_SEED = 1 } = process.env;
const seeds = Array.from({ length: Number(SEEDS) }, (_, index) => Number(FIRST_SEED) + index);
const ROUNDS = 3;

const plane = await startControlPlane();
afterAll(plane.stop);

const stops = ({ problems, entries }) =>
  problems.some(({ code }) => code !== 'lost-field') || entries.some(({ refusal }) => refusal);

class Trial {
  constructor(cluster, namespace, world) {
    Object.assign(this, { cluster, namespace, world });
  }

  async version(model, round) {
    const file = project({ 'network.ts': sourceOf(model, `${this.namespace}.example.com`, round) });
    return { file, round, composition: (await load(file)).default };
  }

  objects = (name) => objectsOf(this.cluster.client, this.namespace, name);

  /** Waits until a controller's instance, and then its objects, pass `check`. */
  until(version, name, check) {
    return soon(async () => {
      await this.world.step?.(version, name);
      await check(await this.world.get?.(version, name));
    });
  }

  settle(version, name, check = async () => {}) {
    return this.until(version, name, async (instance) => {
      if (instance) expect(this.world.isDone(instance, version.round), JSON.stringify(instance.status)).toBe(true);
      await check();
    });
  }

  async plan({ composition }) {
    const found = await plan(this.cluster, this.world.via, composition, { namespace: this.namespace });
    return { ...found, instances: found.groups.flatMap(({ instances }) => instances) };
  }

  /** The guard refuses exactly what the plan says would break, and kro exactly what the plan says that it would. */
  async install(version, { problems, groups }) {
    const { world } = this;
    const isBreaking = problems.length > 0 || groups.some(({ outcome }) => outcome === 'breaks');
    if (world.isGuarded && isBreaking) {
      await expect(world.install(version)).rejects.toMatchObject({ code: 'breaking-change' });
      if (world.accepts) expect(await world.accepts(version)).toBe(problems.length === 0);
    }
    await world.install(version, { allowBreakingChanges: isBreaking });
  }

  async expectStopped(version, planned) {
    const { world } = this;
    if (world.reconcile) return expect(world.reconcile(version, planned.name)).rejects.toThrow();
    await this.until(version, planned.name, async (instance) => {
      if (world.hasStopped(instance)) return;
      // kro goes on with a spec that its schema no longer allows, but the server would not take that spec again.
      // A throw on one field is such a rule of the schema.
      expect(planned.problems.map(({ code }) => code).join()).toMatch(/invalid-spec|threw/);
      await expect(world.tryCreate(version, instance.spec)).rejects.toMatchObject({ status: 422 });
    });
  }

  async expectFate(version, planned, before) {
    const { name, problems, entries } = planned;
    if (stops(planned)) return this.expectStopped(version, planned);
    await this.world.reconcile?.(version, name);
    await this.settle(version, name, async () => expectAsPlanned(before, await this.objects(name), entries));
    if (!this.world.get) return;
    const { spec } = await this.world.get(version, name);
    const lost = Object.keys(SPECS[name]).filter((field) => !(field in spec));
    const announced = problems.map(({ problem }) => problem).join();
    expect(lost.filter((field) => !announced.includes(`spec.${field}`))).toEqual([]);
    expect(announced.match(/(?<=spec\.)\w+/g)?.filter((field) => field in spec) ?? []).toEqual([]);
  }

  async run(seed) {
    const random = seeded(seed);
    const model = firstVersion();
    const names = Object.keys(SPECS);
    let version = await this.version(model, 0);
    await this.world.install(version);
    await Promise.all(names.map((name) => this.world.create(version, name, SPECS[name])));
    await Promise.all(names.map((name) => this.settle(version, name)));

    for (let round = 1; round <= ROUNDS; round++) {
      // Nothing is left to do for the code that runs.
      await soon(async () => expect(await this.plan(version)).toMatchObject({ changed: false }));
      const titles = edit(model, random, { round, isLast: round === ROUNDS, backend: this.world.backend.name });
      version = await this.version(model, round);
      const before = new Map(await Promise.all(names.map(async (name) => [name, await this.objects(name)])));
      const planned = await this.plan(version);
      expect(planned.instances.map(({ name }) => name).sort()).toEqual(names.toSorted());
      expect(JSON.stringify(planned)).not.toMatch(/(big|first)-password/);
      if (process.env.SEEDS)
        console.log(seed, titles.join('; '), '=>', planned.groups.map(({ outcome }) => outcome).join());

      await this.install(version, planned);
      await Promise.all(planned.instances.map((each) => this.expectFate(version, each, before.get(each.name))));
    }
  }
}

function trials(kubeconfig, worldOf) {
  test.each(seeds)('seed %i', { timeout: 600_000 }, async (seed) => {
    const cluster = await connect({ kubeconfig });
    const namespace = `t${randomUUID().slice(0, 8)}`;
    await cluster.client.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
    const world = worldOf(cluster, namespace);
    await new Trial(cluster, namespace, world).run(seed);
    await world.remove?.();
  });
}

describe('direct', () => trials(plane.kubeconfig, directWorld));

describe("Crossplane's pipeline, with a stand-in for its reconciler", () => trials(plane.kubeconfig, pipelineWorld));

describe.skipIf(!KRO_KUBECONFIG)('the real kro (skipped without KRO_KUBECONFIG)', () =>
  trials(KRO_KUBECONFIG, kroWorld),
);

describe.skipIf(!CROSSPLANE_KUBECONFIG)('the real Crossplane (skipped without CROSSPLANE_KUBECONFIG)', () => {
  const images = { registry: CROSSPLANE_REGISTRY, base: CROSSPLANE_BASE };
  trials(CROSSPLANE_KUBECONFIG, (cluster, namespace) => crossplaneWorld(cluster, namespace, images));
});
