// Crossplane must read an object in order to hold or delete it. So a kind that the code no longer makes has to stay in
// the ClusterRole for as long as a composite has such an object, or older code may make one.
import type { Manifest } from '@trivet/core';
import type { Find } from '@trivet/core/backend';
import { composedBy, groupOf, pluralOf, type Typed } from '@trivet/core/kubernetes';

type Rule = { apiGroups: string[]; resources: string[]; verbs: string[] };

/** With one resource to a rule. */
function rulesOf({ rules }: Manifest): Rule[] {
  const all = (rules ?? []) as Rule[];
  return all.flatMap(({ apiGroups, resources = [], verbs }) =>
    resources.map((resource) => ({ apiGroups, resources: [resource], verbs })),
  );
}

const subjectOf = ({ apiGroups, resources }: Rule): string => `${apiGroups}/${resources}`;

const covers = (rule: Rule, other: Rule): boolean =>
  subjectOf(rule) === subjectOf(other) && other.verbs.every((verb) => rule.verbs.includes(verb));

/** `role`, with those rights of the live one that are still needed. With `keepAll`, older code goes on running. */
export async function withFormerRights(role: Manifest, kind: Typed, keepAll: boolean, find: Find): Promise<Manifest> {
  const { apiVersion, metadata } = role;
  const [live] = await find({ apiVersion, kind: role.kind, name: metadata.name });
  const granted = rulesOf(role);
  const dropped = live ? rulesOf(live).filter((former) => !granted.some((rule) => covers(rule, former))) : [];
  if (dropped.length === 0) return role;

  const objects = keepAll ? [] : (await find(kind)).flatMap(composedBy);
  const inUse = new Set(objects.map((type) => `${groupOf(type.apiVersion)}/${pluralOf(type)}`));
  const kept = dropped.filter((rule) => keepAll || inUse.has(subjectOf(rule)));
  return { ...role, rules: [...(role.rules as Rule[]), ...kept] };
}
