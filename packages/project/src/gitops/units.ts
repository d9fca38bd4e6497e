// Sorts objects into units. A tool lets an object have one owner, so what several instances of a cluster have in common
// gets a unit of its own: definitions, shared objects, and the namespaces of `createNamespace`.
import { isDeepStrictEqual } from 'node:util';
import { type Manifest, uniqueName } from '@trivet/core';
import { identityKey, identityOf, isKind } from '@trivet/core/kubernetes';
import type { Checked } from '../check/check.js';
import type { Examined } from '../check/examine.js';
import type { Findings } from '../check/findings.js';
import { itemsOf, itemsOfInstallation, plainItem, refuseItem } from './items.js';
import type { Item, Unit } from './model.js';
import { safeName } from './names.js';

export interface Layout {
  /** The folder of an instance's cluster, and its own below that. */
  readonly placeOf: (examined: Examined) => Pick<Unit, 'root' | 'folder'>;
  readonly levels: ReadonlyMap<string, number>;
}

/** What will be a common unit. */
interface Common {
  readonly name: string;
  readonly items: Item[];
  readonly users: Examined[];
}

type Holdings = ReadonlyMap<Examined, readonly Item[]>;

const keyOf = ({ manifest }: Item): string => identityKey(identityOf(manifest));

const namespaceCalled = (name: string): Manifest => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });

const hasNamespace = (items: readonly Item[], name: string | undefined): boolean =>
  items.some(({ manifest }) => isKind(manifest, 'Namespace') && manifest.metadata.name === name);

function addTo(commons: Map<string, Common>, name: string, items: readonly Item[], users: readonly Examined[]): void {
  const common = commons.get(name) ?? { name, items: [...items], users: [] };
  common.users.push(...users);
  commons.set(name, common);
}

function definitionsIn({ definitions }: Checked, holdings: Holdings): Common[] {
  const commons = new Map<string, Common>();
  for (const { users, installations } of definitions.filter(({ users: [first] }) => holdings.has(first))) {
    for (const each of installations) addTo(commons, each.name, itemsOfInstallation(each, users[0].instance.id), users);
  }
  return [...commons.values()];
}

function createdNamespacesIn(holdings: Holdings): Common[] {
  const commons = new Map<string, Common>();
  const declared = [...holdings.values()].flat();
  for (const user of holdings.keys()) {
    const { instance, namespace } = user;
    if (!instance.createNamespace || hasNamespace(declared, namespace)) continue;
    addTo(commons, `namespace.${namespace}`, [plainItem(namespaceCalled(namespace), instance.id)], [user]);
  }
  return [...commons.values()];
}

/** An object leaves its instance's order when it leaves its unit, so it may wait only for what both tools put first. */
function checkSharing(item: Item, first: Item, isMoved: (other: Item) => boolean, findings: Findings): void {
  if (!isDeepStrictEqual(item.manifest, first.manifest)) {
    const problem = `It is shared with ${first.origin.instance}, where it differs, and files can hold only one of the two.`;
    refuseItem(findings, item, problem, 'Declare it alike in both, or leave it out of one.');
  }
  const awaited = item.after.find((link) => link.cause === 'dependsOn' || !isMoved(link.item));
  if (!awaited || item.shared !== true) return;
  const problem = `A shared object is applied before the instances that share it, so it cannot wait for ${awaited.item.origin.id}.`;
  refuseItem(findings, item, problem, 'Move both to an instance of their own, which the others need.');
}

/** The objects that several instances declare, grouped by which instances those are. */
function sharedIn(holdings: Holdings, findings: Findings): Common[] {
  const declarers = new Map<string, { user: Examined; item: Item }[]>();
  for (const [user, items] of holdings) {
    for (const item of items.filter(({ shared }) => shared)) {
      declarers.set(keyOf(item), [...(declarers.get(keyOf(item)) ?? []), { user, item }]);
    }
  }
  const isMoved = (item: Item): boolean => (declarers.get(keyOf(item))?.length ?? 0) > 1;

  const commons = new Map<string, Common>();
  for (const [key, [first, ...others]] of declarers) {
    if (!first || others.length === 0) continue;
    for (const { item } of [first, ...others]) checkSharing(item, first.item, isMoved, findings);
    const users = [first, ...others].map(({ user }) => user);
    const group = JSON.stringify(users.map(({ instance }) => instance.id));
    const common = commons.get(group) ?? { name: uniqueName('shared', key), items: [], users };
    common.items.push({ ...first.item, after: [] });
    commons.set(group, common);
  }
  return [...commons.values()];
}

function unitsOfCluster(checked: Checked, examined: readonly Examined[], layout: Layout, findings: Findings): Unit[] {
  const holdings: Holdings = new Map(examined.map((each) => [each, itemsOf(each)]));
  const commons = [
    ...createdNamespacesIn(holdings),
    ...sharedIn(holdings, findings),
    ...definitionsIn(checked, holdings),
  ];
  const inCommon = new Set(commons.flatMap(({ items }) => items.map(keyOf)));
  const levelOf = ({ instance }: Examined): number => layout.levels.get(instance.id) ?? 0;

  const byInstance = new Map<string, Unit>();
  for (const [each, all] of holdings) {
    const { instance, namespace } = each;
    const items = all.filter((item) => !inCommon.has(keyOf(item)));
    const identity = { name: safeName(`${namespace}.${instance.name}`), ...layout.placeOf(each) };
    const unit = { ...identity, items, isCommon: false, users: [instance.id], level: levelOf(each) };
    byInstance.set(instance.id, { ...unit, needs: new Set() });
  }
  const needsOf = ({ instance }: Examined): Unit[] => instance.needs.flatMap((id) => byInstance.get(id) ?? []);

  const commonUnits = commons.map(({ name, items, users }): Unit => {
    // It comes just before the first instance that uses it. What that one needs may well install its controller.
    const first = users.reduce((lowest, user) => (levelOf(user) < levelOf(lowest) ? user : lowest));
    const place = { root: layout.placeOf(first).root, folder: `_common/${safeName(name)}/` };
    const unit = { name: safeName(`common.${name}`), ...place, items, isCommon: true, level: levelOf(first) };
    return { ...unit, users: users.map(({ instance }) => instance.id), needs: new Set(needsOf(first)) };
  });
  for (const each of examined) {
    const own = byInstance.get(each.instance.id);
    const used = commonUnits.filter(({ users }) => users.includes(each.instance.id));
    for (const need of [...used, ...needsOf(each)]) own?.needs.add(need);
  }
  return [...commonUnits, ...byInstance.values()];
}

export function unitsOf(checked: Checked, layout: Layout, findings: Findings): Unit[] {
  const clusters = new Set(checked.examined.map(({ cluster }) => cluster));
  return [...clusters].flatMap((cluster) => {
    const examined = checked.examined.filter((each) => each.cluster === cluster);
    return unitsOfCluster(checked, examined, layout, findings);
  });
}
