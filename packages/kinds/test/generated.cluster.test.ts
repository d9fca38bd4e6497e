import { readFileSync } from 'node:fs';
import { startControlPlane } from '@trivet/testing';
import { afterAll, expect, test } from 'vitest';
import { generatedModules } from '../scripts/modules.mjs';
import * as kinds from '../src/index.js';

const cluster = await startControlPlane();
afterAll(cluster.stop);
const { serverVersion } = JSON.parse(await cluster.kubectl(['version', '-o', 'json']));
const sameRelease = serverVersion.gitVersion.startsWith('v1.34.');

test.skipIf(!sameRelease)('every kind that the server can apply has a factory', async () => {
  const { resources } = JSON.parse(await cluster.kubectl(['api-resources', '--verbs=patch', '-o', 'json']));
  const served = resources.map(({ group, version, kind, name, namespaced }) => ({
    apiVersion: group ? `${group}/${version}` : version,
    kind,
    plural: name,
    namespaced,
  }));
  expect(served.length).toBeGreaterThan(50);
  expect(Object.values(kinds).map(({ info }) => ({ ...info, schema: undefined }))).toEqual(
    expect.arrayContaining(served),
  );
});

test.skipIf(!sameRelease)('the generated files are what the generator makes today', async () => {
  // Patch releases reword descriptions.
  const code = (text) => text.replace(/^ *(\/\*\*| \*).*\n/gm, '');
  const stale = (await generatedModules(cluster.kubeconfig)).filter(
    ([file, text]) => code(readFileSync(file, 'utf8')) !== code(text),
  );
  expect(stale.map(([file]) => file.pathname)).toEqual([]);
});
