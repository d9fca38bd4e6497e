// A cluster with Crossplane in it: the real one if CROSSPLANE_KUBECONFIG names a throwaway cluster, and else a stand-in.
// For the real one, CROSSPLANE_REGISTRY is a registry that it pulls from, and CROSSPLANE_BASE an image of Node.
import { randomUUID } from 'node:crypto';
import { backend } from '@trivet/crossplane';
import { connect } from '@trivet/direct';
import { install } from '@trivet/fleet';
import { startControlPlane } from '@trivet/testing';
import { afterAll, expect, vi } from 'vitest';
import { trivet } from '../apps/cli/test/trivet.js';
import { runStandIn } from '../apps/conformance/src/stand-in/crossplane.js';
import { load, project } from './project.js';

const { CROSSPLANE_KUBECONFIG, CROSSPLANE_REGISTRY = 'registry.invalid', CROSSPLANE_BASE } = process.env;

export const isReal = CROSSPLANE_KUBECONFIG !== undefined;
/** The garbage collector learns of a new kind only every 30 s, and meanwhile doubles its pauses. */
export const soon = (attempt) => vi.waitFor(attempt, { timeout: 200_000, interval: 250 });
export const uniqueWord = () => `t${randomUUID().slice(0, 8)}`;

/** What the stand-in runs for each image. */
export const images = new Map();

const plane = isReal ? undefined : await startControlPlane();
export const kubeconfig = CROSSPLANE_KUBECONFIG ?? plane.kubeconfig;
export const cluster = await connect({ kubeconfig });
export const { client } = cluster;
const stopStandIn = isReal ? undefined : await runStandIn(client, images);
afterAll(async () => {
  await stopStandIn?.();
  await plane?.stop();
});

export const run = (...args) => trivet(args, { env: { KUBECONFIG: kubeconfig } });

export async function expectSuccess(running) {
  const { code, stdout, stderr } = await running;
  expect(code, stderr).toBe(0);
  return stdout;
}

export async function createNamespace(on = client) {
  const name = uniqueWord();
  await on.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
  return name;
}

export async function written(source) {
  const file = project({ 'app.ts': source });
  return { file, composition: (await load(file)).default };
}

/** All versions of a kind go to one repository, as a team's would. */
export const newImageFor = (kind) => `${CROSSPLANE_REGISTRY}/function-${kind.toLowerCase()}:${uniqueWord()}`;

/** A composition's source, with an image that Crossplane can run. */
export async function shipped(source) {
  const { file, composition } = await written(source);
  const image = newImageFor(composition.definition.kind);
  images.set(image, composition);
  if (!isReal) return { file, composition, image };
  const printed = await expectSuccess(run('crossplane', 'push', file, '--image', image, '--base', CROSSPLANE_BASE));
  return { file, composition, image: printed.trim() };
}

export function installOnCrossplane({ composition, image }, { foreign, onEvent, ...options } = {}) {
  const definitions = backend.definitions([composition], { image, ...options });
  return install(cluster, backend, definitions, { foreign, onEvent });
}

/** Deletes a kind's composites and its Functions, whose pods would otherwise go on running in a real cluster. */
export async function retire({ composition }) {
  if (!isReal) return;
  const { apiVersion, kind } = composition.definition;
  for (const { metadata } of (await client.list({ apiVersion, kind })).items) {
    await client.delete({ apiVersion, kind, name: metadata.name, namespace: metadata.namespace });
  }
  for (const name of await functionsOf(kind)) await client.delete({ ...FUNCTION, name });
}

export const FUNCTION = { apiVersion: 'pkg.crossplane.io/v1', kind: 'Function' };

export async function functionsOf(kind) {
  const names = (await client.list(FUNCTION)).items.map(({ metadata }) => metadata.name);
  return names.filter((name) => name.startsWith(`function-${kind.toLowerCase()}`));
}

/** A kind that no earlier run has left in the cluster. */
export const uniqueKind = (stem) => `${stem}${uniqueWord()}x`;
