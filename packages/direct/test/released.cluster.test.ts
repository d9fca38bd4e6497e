// released/objects.json is what commit ebdbc1e left in a real cluster, managedFields and all.
import { readFileSync } from 'node:fs';
import { refOf } from '@trivet/client';
import { expect, test } from 'vitest';
import { isIntact } from '../src/decide/ownership.js';
import { keyOf } from '../src/identity.js';
import { parseRecord } from '../src/state/record-secret.js';
import { backUp, restoreInto, versionsOf } from './backup.js';
import { Shop } from './released/shop.js';
import { changes, failureOf, until, useCluster } from './support.js';

const { client, fresh } = await useCluster();
const objects = JSON.parse(readFileSync(new URL('released/objects.json', import.meta.url), 'utf8'));

test('the digests of fields that the release recorded still hold', () => {
  const { members } = parseRecord(objects.find(({ type }) => type === 'trivet.dev/record'));
  const live = new Map(objects.map((object) => [keyOf(refOf(object)), object]));
  expect([...members].map(([key, member]) => isIntact(member, live.get(key)))).toEqual(Array(6).fill(true));
});

test('an instance that the release deployed is inspected, redeployed unchanged, rolled back and deleted', async () => {
  const it = await fresh({ namespace: 'released' });
  const options = { name: 'it', namespace: 'released', spec: { version: 2 } };
  await restoreInto(client, objects, 'released');
  await until(async () =>
    expect(await it.status()).toMatchObject({ health: 'healthy', revision: 4, status: { version: 2 } }),
  );
  expect(await it.history()).toEqual(['1 deployed', '2 deployed', '3 failed', '4 deployed']);
  const { password } = (await it.get('Secret', 'it-login')).data;

  const reusing = { ...options, spec: {}, reuseValues: true };
  expect((await failureOf(it.direct.deploy(Shop, reusing))).code).toBe('no-values');

  expect((await it.direct.diff(Shop, options)).changed).toBe(false);
  const again = await it.direct.deploy(Shop, options);
  expect([again.revision, ...new Set(Object.values(changes(again)))]).toEqual([4, 'unchanged']);
  expect(await it.direct.values(options)).toEqual({ revision: 4, spec: { version: 2 } });
  expect((await it.direct.deploy(Shop, reusing)).revision).toBe(4);

  expect(await it.rollback()).toMatchObject({ revision: 5, status: { version: 1 }, pruned: [{ id: 'only-2' }] });
  expect((await it.get('ConfigMap', 'it-only-1')).data.password).toBe(atob(password));
  expect((await it.get('Deployment', 'it-web')).spec.template.spec.containers[0].image).toBe('web:1');

  await it.remove();
  expect(await it.remains()).toEqual(['it-kept']);
  await it.kubectl(['delete', 'cm', 'it-kept']);
});

test("a copy of the release's instance leaves the original alone, and a lost record is rebuilt", async () => {
  const [it, copy] = [await fresh({ namespace: 'released', create: false }), await fresh()];
  for (const { namespace } of [it, copy]) await restoreInto(client, objects, namespace);
  const before = versionsOf(await backUp(client, 'released'));
  const options = { name: 'it', namespace: copy.namespace, foreign: 'adopt', atomic: true };
  expect((await failureOf(copy.direct.deploy(Shop, { ...options, spec: { version: 3 } }))).code).toBe('failed');
  await copy.direct.deploy(Shop, { ...options, spec: { version: 2 } });
  await copy.remove();
  expect(versionsOf(await backUp(client, 'released'))).toEqual(before);

  await it.kubectl(['delete', 'secret', 'trivet.it']);
  expect(await it.history()).toEqual(['1 deployed', '2 deployed', '4 deployed']);
  expect(await it.rollback()).toMatchObject({ revision: 5, status: { version: 1 }, pruned: [{ id: 'only-2' }] });
  await it.remove();
  expect(await it.remains()).toEqual(['it-kept']);
});
