import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startControlPlane } from '@trivet/testing';
import { afterAll, expect, test } from 'vitest';
import { published, root } from '../scripts/published.mjs';
import { pack, run, scratchFolder } from './tarballs.js';

const scratch = scratchFolder();
const [cluster, tarballs] = await Promise.all([startControlPlane(), pack(scratch)]);
afterAll(cluster.stop);

const NPM_INSTALL = ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund'];
const PATIENT = { timeout: 600_000 };

async function installed(name, sources) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  await run(folder, ['npm', 'init', '--yes']);
  await run(folder, [...NPM_INSTALL, ...sources]);
  return folder;
}

/** The steps of docs/install.md, with the Node that runs this test. */
async function useAsNewcomer(name, sources) {
  const folder = await installed(name, sources);
  const env = { KUBECONFIG: cluster.kubeconfig, XDG_CACHE_HOME: join(scratch, 'cache') };
  const trivet = (...args) => run(folder, [join(folder, 'node_modules/.bin/trivet'), ...args], env);
  await trivet('init');
  await run(folder, NPM_INSTALL);
  await run(folder, ['npm', 'run', 'typecheck']);
  expect(await run(folder, ['npm', 'test'], { NO_COLOR: '1' })).toContain('2 passed');

  const { items } = JSON.parse(await trivet('render', 'app.ts', '-f', 'values.yaml', '-o', 'json'));
  expect(items.map(({ kind }) => kind)).toEqual(['Deployment', 'Service', 'Ingress']);
  expect(await trivet('kro', 'emit', 'app.ts')).toContain('kind: ResourceGraphDefinition');
  await trivet('deploy', 'app.ts', '-f', 'values.yaml', '--name', name);
  expect(await cluster.kubectl(['get', `deployment/${name}-web`, '-o', 'jsonpath={.status.readyReplicas}'])).toBe('2');
  return folder;
}

test('the packed tarballs install, and a new project deploys', PATIENT, () =>
  useAsNewcomer('packed', Object.values(tarballs)),
);

// This clones and builds what is committed, which takes a minute or two.
test.runIf(process.env.TRIVET_TEST_GIT_INSTALL)(
  'the git URL installs, and a new project deploys (set TRIVET_TEST_GIT_INSTALL)',
  PATIENT,
  () => useAsNewcomer('cloned', [`git+${pathToFileURL(root).href.replace(/\/$/, '')}`]),
);

test('someone who wants only kro gets no gRPC, Alchemy, or client for Kubernetes or registries', PATIENT, async () => {
  const wanted = new Set(['@trivet/core', '@trivet/kinds', '@trivet/kro']);
  const ours = (name) => published.find(({ manifest }) => manifest.name === name);
  for (const name of wanted)
    for (const each of Object.keys(ours(name).manifest.dependencies ?? {}).filter(ours)) wanted.add(each);
  const folder = await installed('kro-only', [...[...wanted].map((name) => tarballs[ours(name).name]), 'zod@4']);
  const paths = Object.keys(JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')).packages);
  expect(paths).toContain('node_modules/@trivet/kro');
  expect(
    paths.filter((path) => /grpc|protobuf|kubernetes|alchemy|@trivet\/(client|direct|crossplane|oci)/.test(path)),
  ).toEqual([]);

  writeFileSync(
    join(folder, 'emit.mjs'),
    `import { compose } from '@trivet/core';
    import { configMap } from '@trivet/kinds';
    import { toRgd } from '@trivet/kro';
    import { z } from 'zod';
    const definition = { apiVersion: 'example.com/v1', kind: 'App', spec: z.object({ text: z.string() }) };
    console.log(JSON.stringify(await toRgd(compose(definition, ({ text }) => void configMap('map', { data: { text } })))));`,
  );
  expect(await run(folder, [process.execPath, 'emit.mjs'])).toContain('${schema.spec.text}');
});
