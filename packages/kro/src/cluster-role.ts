import type { Manifest } from '@trivet/core';
import type { Graph } from '@trivet/core/backend';
import { groupOf, pluralOf } from '@trivet/core/kubernetes';
import { kroPluralOf } from './rgd/names.js';

const READ = ['get', 'list', 'watch'];
const WRITE = [...READ, 'create', 'update', 'patch', 'delete'];
const ROLES = ['roles', 'clusterroles'];

/** What kro must be allowed for this graph, if it is installed with `rbac.mode=aggregation`. */
export function clusterRoleFor({ definition, declarations }: Graph, name: string): Manifest {
  const plural = kroPluralOf(definition.kind);
  const own = plural === undefined ? ['*'] : [plural, `${plural}/status`, `${plural}/finalizers`];
  const rules = new Map([['', { apiGroups: [groupOf(definition.apiVersion)], resources: own, verbs: WRITE }]]);
  for (const declaration of declarations.values()) {
    if (declaration.role === 'extension') continue;
    const group = groupOf(declaration.type.apiVersion);
    const verbs = declaration.role === 'resource' ? WRITE : READ;
    const key = `${group} ${declaration.role}`;
    const resources = new Set([...(rules.get(key)?.resources ?? []), pluralOf(declaration.type)]);
    rules.set(key, { apiGroups: [group], resources: [...resources].sort(), verbs });
  }
  // Without these, Kubernetes lets kro grant only what it may do itself.
  const rbac = 'rbac.authorization.k8s.io';
  if (rules.has(`${rbac} resource`))
    rules.set(rbac, { apiGroups: [rbac], resources: ROLES, verbs: ['bind', 'escalate'] });
  return {
    apiVersion: `${rbac}/v1`,
    kind: 'ClusterRole',
    metadata: { name: `trivet:kro:${name}`, labels: { 'rbac.kro.run/aggregate-to-controller': 'true' } },
    rules: [...rules.values()].map((rule) => ({ ...rule, verbs: [...rule.verbs] })),
  };
}
