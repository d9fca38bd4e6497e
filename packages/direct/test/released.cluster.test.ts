// released/objects.json is what commit ebdbc1e left in a real cluster, managedFields and all.
import { readFileSync } from 'node:fs';
import { refOf } from '@trivet/client';
import { expect, test } from 'vitest';
import { isIntact } from '../src/decide/ownership.js';
import { keyOf } from '../src/identity.js';
import { parseRecord } from '../src/state/record-secret.js';
import { Shop } from './released/shop.js';
import { changes, until, useCluster } from './support.js';

const { client, fresh } = await useCluster();
const objects = JSON.parse(readFileSync(new URL('released/objects.json', import.meta.url), 'utf8'));

/** Puts the objects back. The server gives each a new UID, and a claim is bound anew. */
async function install() {
  for (const { status: _, ...object } of structuredClone(objects)) {
    const { name, namespace, labels, managedFields } = object.metadata;
    delete object.spec?.volumeName;
    const created = await client.create({
      ...object,
      metadata: { name, namespace, labels, annotations: object.kind === 'Secret' ? object.metadata.annotations : {} },
    });
    await client.patch(refOf(created), { metadata: { managedFields } });
  }
}

test('the digests of fields that the release recorded still hold', () => {
  const { members } = parseRecord(objects.find(({ type }) => type === 'trivet.dev/record'));
  const live = new Map(objects.map((object) => [keyOf(refOf(object)), object]));
  expect([...members].map(([key, member]) => isIntact(member, live.get(key)))).toEqual(Array(6).fill(true));
});

test('an instance that the release deployed is inspected, redeployed unchanged, rolled back and deleted', async () => {
  const it = await fresh({ namespace: 'released' });
  const options = { name: 'it', namespace: 'released', spec: { version: 2 } };
  await install();
  await until(async () =>
    expect(await it.status()).toMatchObject({ health: 'healthy', revision: 4, status: { version: 2 } }),
  );
  expect(await it.history()).toEqual(['1 deployed', '2 deployed', '3 failed', '4 deployed']);
  const { password } = (await it.get('Secret', 'it-login')).data;

  expect((await it.direct.diff(Shop, options)).changed).toBe(false);
  const again = await it.direct.deploy(Shop, options);
  expect([again.revision, ...new Set(Object.values(changes(again)))]).toEqual([4, 'unchanged']);

  expect(await it.rollback()).toMatchObject({ revision: 5, status: { version: 1 }, pruned: [{ id: 'only-2' }] });
  expect((await it.get('ConfigMap', 'it-only-1')).data.password).toBe(atob(password));
  expect((await it.get('Deployment', 'it-web')).spec.template.spec.containers[0].image).toBe('web:1');

  await it.remove();
  expect(await it.remains()).toEqual(['it-kept']);
});
