// Holds a plan against the objects that a cluster had before and after the change. It shares no code with the plan.
import { expect } from 'vitest';

const KINDS = [
  ['v1', 'ConfigMap'],
  ['v1', 'Secret'],
  ['v1', 'Service'],
  ['apps/v1', 'Deployment'],
  ['networking.k8s.io/v1', 'NetworkPolicy'],
];
const UNKNOWN = '(known after deploy)';

const keyOf = ({ kind, name }) => `${kind}/${name}`;

/** The objects of an instance, whose names all start with its own. */
export async function objectsOf(client, namespace, instance) {
  const lists = await Promise.all(KINDS.map(([apiVersion, kind]) => client.list({ apiVersion, kind, namespace })));
  const own = lists.flatMap(({ items }) => items).filter(({ metadata }) => metadata.name.startsWith(`${instance}-`));
  return new Map(own.map((object) => [keyOf({ ...object, ...object.metadata }), object]));
}

/** The values of an object by their paths, without its metadata and status. */
function leavesOf(value, path = '') {
  if (typeof value !== 'object' || value === null) return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (path === '' && ['metadata', 'status'].includes(key)) return [];
    return leavesOf(inner, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key);
  });
}

const isOpen = (value) => value === UNKNOWN || String(value).includes('***');
const isBelow = (path, field) => path === field || path.startsWith(`${field}.`) || path.startsWith(`${field}[`);

/** The values that the server stores as it gets them. */
function expectValues(object, planned, isWanted = () => true) {
  const actual = new Map(leavesOf(object));
  for (const [path, value] of leavesOf(planned)) {
    if (!isWanted(path) || isOpen(value) || !value || path.includes('resources.requests')) continue;
    expect([path, actual.get(path)]).toEqual([path, value]);
  }
}

function expectUpdate(before, after, entry) {
  expect(after.metadata.uid).toBe(before.metadata.uid);
  const [old, now, planned] = [before, after, entry.after].map((object) => new Map(leavesOf(object)));
  const changed = [...new Set([...old.keys(), ...now.keys()])].filter((path) => old.get(path) !== now.get(path));
  // The server fills in the rest of a new item.
  const isAnnounced = (path) => entry.fields.some((field) => isBelow(path, field));
  expect(changed.filter((path) => !isAnnounced(path))).toEqual([]);
  const certain = entry.fields.filter((field) => planned.get(field) !== UNKNOWN);
  expect(certain.filter((field) => !changed.some((path) => isBelow(path, field)))).toEqual([]);
  expectValues(after, entry.after, isAnnounced);
}

/** Every object is as its entry said, and one without an entry is as it was. */
export function expectAsPlanned(before, after, entries) {
  const expected = new Set(before.keys());
  const updated = new Set();
  for (const entry of entries) {
    const key = keyOf(entry.object);
    expect(['create', 'update', 'replace', 'prune']).toContain(entry.action);
    expect([key, before.has(key)]).toEqual([key, entry.action !== 'create']);
    if (entry.action === 'update') updated.add(key);
    if (entry.action === 'prune' || entry.action === 'replace') expected.delete(key);
    if (entry.action === 'create' || entry.successor) expected.add(keyOf(entry.successor ?? entry.object));
  }
  expect([...after.keys()].sort()).toEqual([...expected].sort());

  for (const entry of entries) {
    const key = keyOf(entry.successor ?? entry.object);
    if (entry.action === 'update') expectUpdate(before.get(key), after.get(key), entry);
    else if (entry.action !== 'prune') expectValues(after.get(key), entry.after);
  }
  for (const [key, object] of before) {
    if (!after.has(key) || updated.has(key)) continue;
    const now = after.get(key);
    expect([key, now.metadata.uid, leavesOf(now)]).toEqual([key, object.metadata.uid, leavesOf(object)]);
  }
}
