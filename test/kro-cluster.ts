// Runs compositions on a real kro, and compares what it makes with what `render` gives.
import { randomUUID } from 'node:crypto';
import { createClient } from '@trivet/client';
import { compose, render } from '@trivet/core';
import { isBuiltIn, regularPlural } from '@trivet/core/kubernetes';
import { recipeOf } from '@trivet/core/tracing';
import { connect } from '@trivet/direct';
import { plan } from '@trivet/fleet';
import { backend } from '@trivet/kro';
import { expect, vi } from 'vitest';

/** A throwaway cluster in which kro is running. */
export const kubeconfig = process.env.KRO_KUBECONFIG;
export const client = kubeconfig ? await createClient({ kubeconfig }) : undefined;
export const patiently = { timeout: 90_000, interval: 200 };
export const ref = ({ apiVersion, kind, metadata }) => ({ apiVersion, kind, ...metadata });

/** `true`, or what the object's Ready condition says. */
export async function settled(object) {
  const { metadata, status } = await client.get(ref(object));
  const ready = status?.conditions?.find(({ type }) => type === 'Ready');
  return (ready?.status === 'True' && ready.observedGeneration === metadata.generation) || ready?.message;
}

const typesIn = (rgd) => [
  ...new Map(
    rgd.spec.resources.flatMap(({ template }) =>
      template ? [[`${template.apiVersion} ${template.kind}`, template]] : [],
    ),
  ).values(),
];

/** Serves a kind whose operator is not here, with any fields. */
export async function serve({ apiVersion, kind }, scope = 'Namespaced') {
  const [group, name] = apiVersion.split('/');
  const plural = regularPlural(kind);
  const free = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: free, status: free } } };
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}`, annotations: { 'api-approved.kubernetes.io': 'unapproved' } },
    spec: {
      group,
      scope,
      names: { kind, plural },
      versions: [{ name, served: true, storage: true, schema }],
    },
  };
  await client.create(crd).catch((error) => (error.status === 409 ? undefined : Promise.reject(error)));
  await vi.waitFor(
    () =>
      client
        .request({ path: `/openapi/v3/apis/${apiVersion}` })
        .then((api) => expect(JSON.stringify(api)).toContain(`"kind":"${kind}"`)),
    patiently,
  );
}

/** What the operators of the cases would report. */
const statusFor = ({ metadata: { name } }) => ({
  conditions: [{ type: 'Ready', status: 'True' }],
  ackResourceMetadata: { arn: `arn:aws:x:::<${name}>&co` },
  endpoint: { address: `${name}.example.com` },
  dbInstanceStatus: 'available',
  ...Object.fromEntries(
    ['id', 'vpcID', 'subnetID', 'email', 'connectionName', 'url', 'keyId'].map((key) => [key, `${key}-${name}`]),
  ),
});

/** Installs `given` under a group of its own, or over `earlier`. */
export async function install(given, earlier?) {
  const group = earlier?.spec.schema.group ?? `t${randomUUID().slice(0, 8)}.example.com`;
  const rgd = { ...given, metadata: { name: group }, spec: { ...given.spec, schema: { ...given.spec.schema, group } } };
  for (const type of typesIn(rgd)) if (!isBuiltIn(type.apiVersion)) await serve(type);
  if (earlier) await client.patch(ref(rgd), [{ op: 'replace', path: '/spec', value: rgd.spec }], { type: 'json' });
  else await client.create(rgd);
  await vi.waitUntil(async () => /^true$|failed|invalid|cannot/.test(await settled(rgd)), patiently);
  expect(await settled(rgd)).toBe(true);
  return rgd;
}

export async function createInstance({ spec: { schema } }, spec) {
  const name = `t${randomUUID().slice(0, 8)}`;
  await client.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
  const apiVersion = `${schema.group}/${schema.apiVersion}`;
  return client.create({ apiVersion, kind: schema.kind, metadata: { name, namespace: name }, spec });
}

export async function objectsOf(rgd, instance) {
  const labelSelector = `kro.run/instance-id=${instance.metadata.uid}`;
  const lists = await Promise.all(
    typesIn(rgd).map(async ({ apiVersion, kind }) =>
      (await client.list({ apiVersion, kind, labelSelector })).items.map((item) => ({ apiVersion, kind, ...item })),
    ),
  );
  return lists.flat();
}

/** Waits until the instance is ready, standing in for the operators that are not here. Gives its objects. */
export async function converge(rgd, instance) {
  await vi.waitFor(async () => {
    const waiting = (await objectsOf(rgd, instance)).filter(
      ({ apiVersion, status }) => !isBuiltIn(apiVersion) && !status,
    );
    for (const object of waiting) await client.patch(ref(object), { status: statusFor(object) }, { type: 'merge' });
    expect(await settled(instance)).toBe(true);
  }, patiently);
  return objectsOf(rgd, instance);
}

const nameOf = ({ kind, metadata }) => `${kind} ${metadata.namespace ?? ''}/${metadata.name}`;
/** The server gives a Job without labels those of its pods, and on kro none is without. */
const isKros = (key) =>
  /kro\.run\/|^applyset\.|^app\.kubernetes\.io\/managed-by$|(?:controller-uid|job-name)$/.test(key);
const withoutKros = (map = {}) => Object.fromEntries(Object.entries(map).filter(([key]) => !isKros(key)));

function declared({ status: _, metadata, ...fields }) {
  return { ...fields, labels: withoutKros(metadata.labels), annotations: withoutKros(metadata.annotations) };
}

/** The server, told in kro's name to make each object what `render` says, must find nothing to change. */
export async function expectRendered(composition, instance, observed) {
  const { name, namespace } = instance.metadata;
  const { objects } = render(composition, { name, namespace, spec: instance.given, observed });
  expect(observed.map(nameOf).sort()).toEqual(objects.map(nameOf).sort());
  for (const object of objects) {
    const live = await client.get(ref(object));
    const { manager } = live.metadata.managedFields.find((each) => each.operation === 'Apply');
    const applied = await client.apply(object, { fieldManager: manager, force: true, dryRun: true });
    expect(declared(live)).toEqual(declared(applied));
  }
}

/** A plan for the code that runs, which sees only what kro and the server have made of it. */
async function expectNothingPlanned(composition, { apiVersion, metadata }) {
  const { definition, body } = recipeOf(composition);
  const installed = compose({ ...definition, apiVersion }, body);
  const cluster = await connect({ kubeconfig });
  const { problems, groups } = await plan(cluster, backend, installed, { namespace: metadata.namespace });
  expect({ problems, groups }).toMatchObject({
    problems: [],
    groups: [{ instances: [{ problems: [], entries: [] }] }],
  });
}

export async function remove(rgd, instance) {
  await client.delete(ref(instance));
  await vi.waitFor(async () => expect(await client.get(ref(instance))).toBeUndefined(), patiently);
  expect((await objectsOf(rgd, instance)).filter(({ metadata }) => !metadata.deletionTimestamp)).toEqual([]);
}

/** Takes one instance of `rgd` for each spec from creation to deletion. */
export async function expectSameObjects(composition, given, specs) {
  const rgd = await install(given);
  for (const spec of specs) {
    const instance = await createInstance(rgd, spec);
    await expectRendered(composition, { ...instance, given: spec }, await converge(rgd, instance));
    await expectNothingPlanned(composition, instance);
    await remove(rgd, instance);
  }
  await client.delete(ref(rgd));
}
