import { createClient } from '@trivet/client';
import { generateBuiltInKinds, generateKinds } from '@trivet/codegen';
import { helmRelease } from './flux/helm-release.mjs';
import { kustomization } from './flux/kustomization.mjs';
import { sources } from './flux/sources.mjs';

export const fluxDefinitions = [...sources, helmRelease, kustomization];

const under = (folder, files) =>
  [...files].map(([path, text]) => [new URL(`../src/generated/${folder}${path}`, import.meta.url), text]);

/** Each generated file's URL and text, from a cluster that has no CRDs. */
export async function generatedModules(kubeconfig) {
  const client = await createClient({ kubeconfig });
  try {
    // The server labels this index as plain text.
    const { paths } = JSON.parse(await client.request({ path: '/openapi/v3' }));
    const stable = Object.keys(paths).filter((path) => /\/v\d+$/.test(path));
    const documents = await Promise.all(stable.map((path) => client.request({ path: `/openapi/v3/${path}` })));
    const flux = generateKinds(fluxDefinitions.map((manifest) => ({ manifest, origin: manifest.spec.names.kind })));
    return [...under('', generateBuiltInKinds(documents)), ...under('flux/', flux)];
  } finally {
    client.close();
  }
}
