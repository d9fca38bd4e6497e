import { hasStatus, type KubeObject, refOf } from '@trivet/client';
import { Updater } from '../cluster/update.js';
import { firstOf, type Refusal } from '../errors.js';
import { APPLY_SET_ID, describe, PART_OF } from '../identity.js';
import { isPlaceholder } from '../operations/home.js';
import type { Session } from '../session.js';
import type { Desired } from '../state/format.js';
import { formerManifests } from '../state/former-manifests.js';
import { present } from './present.js';

/** The fields that would change if the object's writer applied this manifest. */
async function differingFields(session: Session, desired: Desired, live: KubeObject): Promise<readonly string[]> {
  const updater = new Updater(session.client, desired, live, {
    setId: live.metadata.labels?.[PART_OF] ?? '',
    members: () => [],
    former: formerManifests(session, undefined),
    placeholders: undefined,
    isAdopted: false,
    force: true,
    dryRun: true,
  });
  try {
    const answer = await session.limit(() => updater.run());
    if (answer.outcome === 'applied') return present(live, answer.object, [], session.mask).fields ?? [];
    if (answer.outcome === 'immutable' || answer.outcome === 'guarded') return [answer.fields[0] ?? answer.reason];
    // It has changed since it was read. A deploy finds that out as it joins, and looks again.
    return [];
  } catch (error) {
    // Such as a CRD that lacks a version in which objects are stored.
    if (!hasStatus(error, 422)) throw error;
    return error.causes.map(({ field }) => field ?? 'a field');
  }
}

/** How a shared object, which another instance writes, differs from what this one declares, if it does. */
export async function disagreementOn(
  session: Session,
  desired: Desired,
  live: KubeObject,
): Promise<Refusal | undefined> {
  if (isPlaceholder(live)) return undefined;
  const fields = await differingFields(session, desired, live);
  if (fields.length === 0) return undefined;
  // The dry run starts from the object as it is now. What another instance has changed meanwhile is no disagreement.
  const current = await session.client.get(refOf(live));
  if (current?.metadata.resourceVersion !== live.metadata.resourceVersion) {
    return current && disagreementOn(session, desired, current);
  }
  const findWriter = `kubectl get secrets -A -l ${APPLY_SET_ID}=${live.metadata.labels?.[PART_OF]}`;
  return {
    code: 'shared',
    problem: `${describe(refOf(live))} is shared, and the instance that writes it has another ${firstOf(fields, 3)}.`,
    fix: `Declare it alike in both, and deploy that instance first. \`${findWriter}\` names it.`,
    id: desired.id,
  };
}
