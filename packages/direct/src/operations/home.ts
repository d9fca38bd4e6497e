// The instance's own namespace. It holds the record and the lock, so it is made before them and deleted after them.
import { hasStatus, type KubeObject, type ObjectRef } from '@trivet/client';
import { create, labelled } from '../cluster/write.js';
import { withInvitation } from '../decide/sharing.js';
import { failure } from '../errors.js';
import type { Instance } from '../identity.js';
import { isNamespace } from '../kinds.js';
import type { DeployOptions } from '../options.js';
import type { Session } from '../session.js';
import type { RecordedMember } from '../state/format.js';

/** On a Namespace that was made to hold the record, until the composition's own manifest is applied over it. */
const PLACEHOLDER = 'trivet.dev/placeholder';

export const homeRef = ({ namespace }: Instance): ObjectRef => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  name: namespace,
});

export const isHome = (member: RecordedMember, { namespace }: Instance): boolean =>
  isNamespace(member) && member.name === namespace;

export const isPlaceholder = ({ metadata }: KubeObject): boolean => metadata.annotations?.[PLACEHOLDER] !== undefined;

export async function createHome(
  { client, instance, setId }: Session,
  expected: readonly RecordedMember[],
  { createNamespace }: DeployOptions,
): Promise<void> {
  const name = instance.namespace;
  const declared = expected.find((member) => isHome(member, instance));
  if (!declared && !createNamespace) {
    const fix = 'Create it, or use `createNamespace: true`.';
    throw failure('missing-namespace', `The namespace ${name} does not exist.`, fix, {
      options: ['createNamespace: true'],
    });
  }
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name } };
  const placeholder = labelled({ ...namespace, metadata: { name, annotations: { [PLACEHOLDER]: 'true' } } }, setId);
  try {
    await (declared ? create(client, withInvitation(placeholder, declared.shared)) : client.create(namespace));
  } catch (error) {
    if (!hasStatus(error, 409)) throw error;
  }
}
