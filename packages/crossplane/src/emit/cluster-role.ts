import type { Composition, Manifest } from '@trivet/core';
import { groupOf, pluralOf } from '@trivet/core/kubernetes';
import { definitionName, roleName } from './names.js';
import { type SurveyOptions, survey } from './survey.js';

const READ = ['get', 'list', 'watch'];
const WRITE = [...READ, 'create', 'update', 'patch', 'delete'];

/**
 * The ClusterRole that lets Crossplane write the kinds that a composition makes, and read its externals.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { toClusterRole } from '@trivet/crossplane';
 *
 * // The spec leads into a branch that made-up specs would miss.
 * export const rights = (app: Composition) => toClusterRole(app, { specs: [{ region: 'cn-north-1' }] });
 * ```
 */
export function toClusterRole(composition: Composition, options: SurveyOptions = {}): Manifest {
  const rules = new Map<string, { apiGroups: string[]; resources: string[]; verbs: string[] }>();
  for (const { type, composed } of survey(composition, options).kinds) {
    const group = groupOf(type.apiVersion);
    const key = `${group} ${composed}`;
    const rule = rules.get(key) ?? { apiGroups: [group], resources: [], verbs: [...(composed ? WRITE : READ)] };
    rule.resources = [...rule.resources, pluralOf(type)].sort();
    rules.set(key, rule);
  }
  return {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: {
      name: roleName(definitionName(composition.definition)),
      labels: { 'rbac.crossplane.io/aggregate-to-crossplane': 'true' },
    },
    rules: [...rules].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, rule]) => rule),
  };
}
