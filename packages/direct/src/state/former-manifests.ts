import { type KubeObject, type ObjectRef, refOf } from '@trivet/client';
import { keyOf } from '../identity.js';
import { digest } from '../json.js';
import type { Session } from '../session.js';
import type { InstanceRecord } from './format.js';
import { lastDeployed } from './history.js';
import { findSnapshot } from './revisions.js';

/** Gives the manifest that was last applied to an object, if the last good revision has it. */
export type FormerManifests = (object: ObjectRef) => Promise<KubeObject | undefined>;

/** The revision is read once, and only when it is asked for. */
export function formerManifests({ client, instance }: Session, record: InstanceRecord | undefined): FormerManifests {
  // A deploy that was killed may have applied others, and left no trace of that.
  const revision = record?.phase === 'deploying' ? undefined : lastDeployed(record?.history ?? []);
  const read = async (): Promise<Map<string, KubeObject>> => {
    const snapshot = revision && (await findSnapshot(client, instance, revision));
    return new Map(snapshot?.objects.map(({ manifest }) => [keyOf(refOf(manifest)), manifest]));
  };
  let manifests: ReturnType<typeof read> | undefined;
  return async (object) => {
    manifests ??= read();
    const manifest = (await manifests).get(keyOf(object));
    return manifest && digest(manifest) === record?.members.get(keyOf(object))?.hash ? manifest : undefined;
  };
}
