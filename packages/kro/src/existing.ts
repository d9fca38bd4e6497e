// kro lets one definition own a kind, by its name. So an RGD that exists is found by its kind, whatever it is called.
import type { Manifest } from '@trivet/core';
import type { Find } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import { groupOf, type Typed } from '@trivet/core/kubernetes';

export const RGD = { apiVersion: 'kro.run/v1alpha1', kind: 'ResourceGraphDefinition' };

export function definesKind({ spec }: Manifest, { apiVersion, kind }: Typed): boolean {
  const group = valueAt(spec, ['schema', 'group']) ?? 'kro.run';
  return group === groupOf(apiVersion) && valueAt(spec, ['schema', 'kind']) === kind;
}

/** Of several, kro serves one, and refuses the rest. That is the oldest, unless it has never been valid. */
export async function findRgd(find: Find, type: Typed): Promise<Manifest | undefined> {
  const all = (await find(RGD)).filter((rgd) => definesKind(rgd, type));
  const created = ({ metadata }: Manifest): string => String(metadata.creationTimestamp);
  all.sort((a, b) => created(a).localeCompare(created(b)));
  return all.find(({ status }) => valueAt(status, ['state']) === 'Active') ?? all[0];
}
