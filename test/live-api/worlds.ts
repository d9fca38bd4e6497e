// The places where the seeded test runs. Each can install a version, make an instance, and say how one has fared.
import { refOf } from '@trivet/client';
import { backend as crossplane, toXrd } from '@trivet/crossplane';
import { backend as direct } from '@trivet/direct';
import { install } from '@trivet/fleet';
import { backend as kro } from '@trivet/kro';
import { expect, vi } from 'vitest';
import { trivet } from '../../apps/cli/test/trivet.js';
import { CompositeReconciler } from '../../apps/conformance/src/drivers/composite-reconciler.js';
import { crdOf } from '../../apps/conformance/src/drivers/pipeline.js';

export const soon = (attempt) => vi.waitFor(attempt, { timeout: Number(process.env.SOON ?? 90_000), interval: 250 });

const conditionOf = ({ status }, wanted) => status?.conditions?.find(({ type }) => type === wanted);

export const directWorld = (cluster, namespace) => ({
  backend: direct,
  via: direct,
  install: async () => {},
  create: ({ composition }, name, spec) => cluster.deploy(composition, { name, namespace, spec }),
  reconcile: ({ composition }, name) => cluster.deploy(composition, { name, namespace, reuseValues: true }),
});

/** Instances are made as kubectl makes them, so Trivet has no record of them. */
function withCustomResources({ client }, namespace, world) {
  const manifestOf = ({ composition }, name, spec) => {
    const { apiVersion, kind } = composition.definition;
    return { apiVersion, kind, metadata: { name, namespace }, spec };
  };
  return {
    create: (version, name, spec) => soon(() => client.create(manifestOf(version, name, spec))),
    get: (version, name) => client.get(refOf(manifestOf(version, name))),
    tryCreate: (version, spec) => client.create(manifestOf(version, 'trial', spec), { dryRun: true }),
    isDone: (instance, round) =>
      instance.status?.round === `round-${round}` && conditionOf(instance, 'Ready')?.status === 'True',
    hasStopped: (instance) => conditionOf(instance, 'Synced')?.status === 'False',
    ...world,
  };
}

export const kroWorld = (cluster, namespace) =>
  withCustomResources(cluster, namespace, {
    backend: kro,
    via: kro,
    isGuarded: true,
    install: ({ composition }, options) => install(cluster, kro, kro.definitions([composition], options)),
    hasStopped: (instance) => conditionOf(instance, 'Ready')?.status === 'False',
    // kro would go on retrying the instances that have stopped.
    async remove() {
      const { items } = await cluster.client.list(kro.controller.type);
      const own = items.filter(({ spec }) => spec.schema.group.startsWith(namespace));
      await Promise.all(own.map((rgd) => cluster.client.delete(refOf(rgd))));
    },
    /** Whether kro itself takes this definition, when nothing guards it. */
    async accepts({ composition }) {
      const unguarded = kro
        .definitions([composition])
        .map((each) => ({ ...each, composition: undefined, fit: undefined }));
      const refused = (error) => (/breaking changes detected/.test(error.message) ? false : Promise.reject(error));
      return install(cluster, kro, unguarded).then(() => true, refused);
    },
  });

/** Each version is pushed, and the package manager runs it. */
export function crossplaneWorld(cluster, namespace, { registry, base }) {
  const images = new Map();
  const push = async ({ file, round }) => {
    const image = `${registry}/function-${namespace}:v${round}`;
    const { code, stdout, stderr } = await trivet(['crossplane', 'push', file, '--image', image, '--base', base]);
    expect(code, stderr).toBe(0);
    return stdout.trim();
  };
  return withCustomResources(cluster, namespace, {
    backend: crossplane,
    via: crossplane,
    isGuarded: true,
    async install(version, options) {
      images.set(version, images.get(version) ?? (await push(version)));
      const settings = { ...options, image: images.get(version), functionName: `function-${namespace}`, ttlSeconds: 2 };
      await install(cluster, crossplane, crossplane.definitions([version.composition], settings));
    },
    // A failure also comes of a function that is being replaced.
    hasStopped: (instance) =>
      conditionOf(instance, 'TrivetReady')?.reason === 'Error' ||
      /invalid|unsynced/i.test(conditionOf(instance, 'Synced')?.message ?? ''),
    remove: () => cluster.delete({ name: `function-${namespace}`, namespace: 'default' }),
  });
}

/** The CRD that Crossplane would make, with room for its own fields. */
export function compositeCrd(composition) {
  const crd = crdOf(toXrd(composition));
  for (const { schema } of crd.spec.versions) {
    schema.openAPIV3Schema.properties.spec.properties.crossplane = { 'x-kubernetes-preserve-unknown-fields': true };
  }
  return crd;
}

/** Applies a CRD, and waits until the server goes by it. A new field is the proof of that. */
export async function serve(client, crd, probe) {
  const mark = `probe${Math.random().toString(36).slice(2)}`;
  for (const { schema } of crd.spec.versions) schema.openAPIV3Schema.properties[mark] = { type: 'string' };
  await client.apply(crd, { fieldManager: 'test', force: true });
  const trial = { ...probe, metadata: { name: 'trial', namespace: 'default' }, [mark]: 'x' };
  await soon(async () => expect(await client.create(trial, { dryRun: true })).toHaveProperty(mark));
}

/** One reconcile as Crossplane makes it, which ends with the list of the composite's objects. */
export async function reconcileComposite(client, reconciler, ref) {
  await reconciler.reconcile();
  const resourceRefs = [...reconciler.refs.values()].map(({ namespace, ...rest }) => rest);
  await client.patch(ref, { spec: { crossplane: { resourceRefs } } });
}

/** The function's pipeline and the API server are real, and this process does Crossplane's part. */
export function pipelineWorld(cluster, namespace) {
  const { client } = cluster;
  const reconcilers = new Map();
  const world = withCustomResources(cluster, namespace, {
    backend: crossplane,
    via: [crossplane],
    install({ composition }) {
      const { apiVersion, kind } = composition.definition;
      return serve(client, compositeCrd(composition), { apiVersion, kind });
    },
    async step(version, name) {
      const composite = await world.get(version, name);
      const reconciler = reconcilers.get(name) ?? new CompositeReconciler(client, version.composition, composite);
      reconcilers.set(name, Object.assign(reconciler, { composition: version.composition }));
      // The server takes no patch of a spec that lacks a required field.
      await reconcileComposite(client, reconciler, refOf(composite)).catch(() => {});
    },
  });
  return world;
}
