import { dirname, join } from 'node:path';
import type { Client } from '@trivet/client';
import { type Access, writeKubeconfig } from './kubeconfig.js';
import { until } from './until.js';

export interface PolicyRule {
  readonly apiGroups: readonly string[];
  readonly resources: readonly string[];
  readonly verbs: readonly string[];
  readonly resourceNames?: readonly string[];
}

export interface UserOptions {
  /** All that the user may do, beyond discovery. */
  readonly rules: readonly PolicyRule[];
  /** An existing namespace, to which the rules are confined. Without one they hold everywhere. */
  readonly namespace?: string;
}

/** Makes a service account with these rules, and resolves once the server grants them. */
export async function createUser(client: Client, admin: Access, { rules, namespace }: UserOptions): Promise<Access> {
  const post = <Answer>(path: string, body: object): Promise<Answer> => client.request({ method: 'POST', path, body });
  const accounts = '/api/v1/namespaces/default/serviceaccounts';
  const account = await post<{ metadata: { name: string } }>(accounts, { metadata: { generateName: 'user-' } });
  const { name } = account.metadata;
  const kind = namespace ? 'Role' : 'ClusterRole';
  const roles = `/apis/rbac.authorization.k8s.io/v1/${namespace ? `namespaces/${namespace}/role` : 'clusterrole'}`;
  await post(`${roles}s`, { metadata: { name }, rules });
  await post(`${roles}bindings`, {
    metadata: { name },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind, name },
    subjects: [{ kind: 'ServiceAccount', name, namespace: 'default' }],
  });

  for (const { apiGroups, resources, verbs, resourceNames } of rules.slice(0, 1)) {
    const [resource, subresource] = resources[0]?.split('/') ?? [];
    const wanted = { namespace, group: apiGroups[0], resource, subresource, verb: verbs[0], name: resourceNames?.[0] };
    const spec = { user: `system:serviceaccount:default:${name}`, resourceAttributes: wanted };
    const reviews = '/apis/authorization.k8s.io/v1/subjectaccessreviews';
    await until('the new role', async () => {
      return (await post<{ status: { allowed: boolean } }>(reviews, { spec })).status.allowed;
    });
  }

  const { status } = await post<{ status: { token: string } }>(`${accounts}/${name}/token`, {
    spec: { expirationSeconds: 86_400 },
  });
  const kubeconfig = join(dirname(admin.kubeconfig), `kubeconfig-${name}`);
  return writeKubeconfig({ ...admin, token: status.token, kubeconfig });
}
