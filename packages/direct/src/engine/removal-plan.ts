// Decides about members together, reading whatever would go with each. `diff` shows this plan, and `deploy` acts on it.
import { type KubeObject, refOf } from '@trivet/client';
import { isBuiltIn } from '@trivet/core/kubernetes';
import { whyInUse } from '../cluster/in-use.js';
import { claimsGoingWith } from '../cluster/owned-claims.js';
import { protectedWithin } from '../cluster/protected-within.js';
import {
  decideRemoval,
  leaveForData,
  leaveProtected,
  mayLoseData,
  type Removal,
  type RemoveOptions,
  UNLOCKS_DATA,
} from '../decide/removal.js';
import { firstOf } from '../errors.js';
import { describe, keyOf } from '../identity.js';
import { listAt } from '../json.js';
import { holdsData } from '../kinds.js';
import type { Session } from '../session.js';
import type { RecordedMember } from '../state/format.js';

export interface Planned {
  readonly member: RecordedMember;
  readonly live: KubeObject | undefined;
  readonly removal: Removal;
}

type Going = Set<string | undefined>;

export const doomedIn = (plan: readonly Planned[]): RecordedMember[] =>
  plan.flatMap(({ member, removal }) => (removal.action === 'delete' ? member : []));

const uidsGoing = (plan: readonly Planned[]): Going =>
  new Set(plan.flatMap(({ removal }) => (removal.action === 'delete' ? removal.live.metadata.uid : [])));

/** Completes a decision that depends on what a container holds. What is `going` anyway does not count. */
export async function checkContents(
  session: Session,
  removal: Removal,
  going: (object: KubeObject) => boolean,
): Promise<Removal> {
  if (removal.action !== 'delete' || !removal.onlyIfEmpty) return removal;
  const reason = await whyInUse(session, removal.live, going);
  return reason ? { action: 'leave', reason, afterwards: 'retry' } : removal;
}

/** A custom resource whose operator has made claims for it, as for a database, holds data just as they do. */
async function checkClaims(session: Session, planned: Planned, options: RemoveOptions): Promise<Planned> {
  const { member, removal } = planned;
  if (removal.action !== 'delete' || isBuiltIn(member.apiVersion) || mayLoseData(member, options)) return planned;
  const claims = await session.limit(() => claimsGoingWith(session.client, removal.live));
  if (claims.length === 0) return planned;
  const names = claims.map(({ metadata }) => metadata.name);
  return { ...planned, removal: leaveForData(`its claim ${firstOf(names, 3)}`) };
}

/** Deleting a composite deletes all that it has composed. */
async function checkParts({ client, limit }: Session, planned: Planned): Promise<Planned> {
  const { member, removal } = planned;
  if (removal.action !== 'delete' || isBuiltIn(member.apiVersion)) return planned;
  const part = await limit(() => protectedWithin(client, removal.live));
  return part ? { ...planned, removal: leaveProtected(`its ${describe(refOf(part))}`) } : planned;
}

function leavesData({ member, live, removal }: Planned, options: RemoveOptions): boolean {
  if (removal.action === 'leave') return holdsData(member) || removal.options?.includes('pruneClaims: true') === true;
  const hasClaims = listAt(live, 'spec', 'volumeClaimTemplates').length > 0;
  return removal.action === 'delete' && hasClaims && !mayLoseData(member, options);
}

function sparePasswords(plan: readonly Planned[], options: RemoveOptions): Planned[] {
  const isDataLeft = plan.some((planned) => leavesData(planned, options));
  // Not even the deletion of the whole instance takes a protected object, so it must not take its password either.
  const isProtectedLeft = plan.some(({ removal }) => removal.action === 'leave' && removal.isProtected);
  return plan.map((planned) => {
    const { member, removal } = planned;
    if (!member.generated || removal.action !== 'delete' || options.pruneClaims) return planned;
    const unlocksData = !mayLoseData(member, options) && (isDataLeft || member.leftover);
    return unlocksData || isProtectedLeft ? { ...planned, removal: UNLOCKS_DATA } : planned;
  });
}

/** `objects` are the live ones, by identity. What a container holds is not read: see `withContents`. */
export async function decideRemovals(
  session: Session,
  members: readonly RecordedMember[],
  objects: ReadonlyMap<string, KubeObject | undefined>,
  options: RemoveOptions,
): Promise<Planned[]> {
  const decide = async (member: RecordedMember, going?: Going): Promise<Planned> => {
    const live = objects.get(keyOf(member));
    const removal = decideRemoval({ setId: session.setId, member, live, going }, options);
    return checkParts(session, await checkClaims(session, { member, live, removal }, options));
  };
  const first = await Promise.all(members.map((member) => decide(member)));
  // What another of them controls goes with that one.
  const going = uidsGoing(first);
  const isTaken = ({ removal }: Planned): boolean => removal.action === 'leave' && removal.afterwards === 'release';
  const second = await Promise.all(
    first.map((planned) => (isTaken(planned) ? decide(planned.member, going) : planned)),
  );
  return sparePasswords(second, options);
}

/** Leaves each container that holds anything besides what this plan deletes, and what `alsoGoing` names. */
export function withContents(
  session: Session,
  plan: readonly Planned[],
  alsoGoing: (object: KubeObject) => boolean = () => false,
): Promise<Planned[]> {
  const uids = uidsGoing(plan);
  const going = (object: KubeObject): boolean => uids.has(object.metadata.uid) || alsoGoing(object);
  return Promise.all(
    plan.map(async (each) => ({ ...each, removal: await checkContents(session, each.removal, going) })),
  );
}
