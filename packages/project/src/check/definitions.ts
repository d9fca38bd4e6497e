// The definitions that instances need of their controllers. Those of one kind in one cluster have the same.
import { isDeepStrictEqual } from 'node:util';
import type { Installation } from '@trivet/core/backend';
import type { Examined } from './examine.js';
import type { Findings } from './findings.js';

export interface Definitions {
  readonly installations: readonly Installation[];
  readonly users: readonly [Examined, ...Examined[]];
}

const areAlike = (one: Examined, other: Examined): boolean =>
  one.cluster === other.cluster &&
  one.backend === other.backend &&
  one.instance.composition === other.instance.composition &&
  isDeepStrictEqual(one.instance.definitionOptions, other.instance.definitionOptions);

export function definitionsFor(examined: readonly Examined[], findings: Findings): Definitions[] {
  const groups: [Examined, ...Examined[]][] = [];
  for (const each of examined.filter(({ customResource }) => customResource)) {
    const group = groups.find(([first]) => areAlike(first, each));
    if (group) group.push(each);
    else groups.push([each]);
  }

  return groups.flatMap((users) => {
    const [{ backend, instance }] = users;
    const options = { ...instance.definitionOptions, specs: users.map(({ spec }) => spec) };
    try {
      return { users, installations: backend.definitions([instance.composition], options) };
    } catch (error) {
      for (const user of users) findings.addThrown(user.instance.id, error);
      return [];
    }
  });
}
