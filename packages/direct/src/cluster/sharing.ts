// Joining and leaving an object that several instances share. Each write names the version that it was decided on, so
// that of two instances that act at once, one looks again.
import { hasStatus, type KubeObject, refOf } from '@trivet/client';
import { isListed, otherSharersOf, SHARED_BY, setIdOf, sharerName, sharersOf } from '../decide/sharing.js';
import { PART_OF } from '../identity.js';
import type { Session } from '../session.js';

/** Apart from the manager that applies, whose fields must stay as the writer left them. */
const MANAGER = 'trivet-shared';

/** Gives nothing if the object has changed or gone since it was read. */
async function setSharers(
  { client, limit }: Session,
  live: KubeObject,
  sharers: readonly string[],
  labels: Record<string, string | null> = {},
): Promise<KubeObject | undefined> {
  const { resourceVersion } = live.metadata;
  const patch = { metadata: { resourceVersion, labels, annotations: { [SHARED_BY]: sharers.join(',') } } };
  try {
    return await limit(() => client.patch(refOf(live), patch, { fieldManager: MANAGER }));
  } catch (error) {
    if (!hasStatus(error, 404, 409)) throw error;
    return undefined;
  }
}

/** Lists the instance on the object. Gives nothing if that has changed since it was read. */
export async function join(session: Session, live: KubeObject): Promise<KubeObject | undefined> {
  if (isListed(live, session.setId)) return live;
  return setSharers(session, live, [...sharersOf(live), sharerName(session.instance)]);
}

/** Takes the instance off the object. If it was the writer, the next in line is. Says whether that was done. */
export async function leave(session: Session, live: KubeObject): Promise<boolean> {
  const others = otherSharersOf(live, session.setId);
  const isWriter = live.metadata.labels?.[PART_OF] === session.setId;
  if (!isWriter) return (await setSharers(session, live, others)) !== undefined;
  const [next, ...rest] = others;
  return (await setSharers(session, live, rest, { [PART_OF]: next ? setIdOf(next) : null })) !== undefined;
}
