import type { KubeObject } from '@trivet/client';
import type { BlockedMember } from '@trivet/core/backend';
import { isIntact } from '../decide/ownership.js';
import { decideRemovals, type Planned, withContents } from '../engine/removal-plan.js';
import { desiredFor, type Traced } from '../engine/traced.js';
import { keyOf } from '../identity.js';
import { digest } from '../json.js';
import type { RecordedMember } from '../state/format.js';
import { type Compared, compareObject, type Setting, type Subject } from './compare-object.js';
import { Forecaster } from './forecast.js';

/** By identity. An object that was looked for and not found is there as `undefined`. */
export type LiveObjects = ReadonlyMap<string, KubeObject | undefined>;

/** Whoever writes the objects of an instance: a deploy, or a controller. */
export interface Writer {
  /** The objects that the instance has now. */
  readonly members: readonly RecordedMember[];
  compare(subject: Subject): Promise<Compared>;
  /** No resource has named the `unwanted` objects, but one of the `unnamed` may yet. */
  decideRemovals(unwanted: readonly RecordedMember[], unnamed: readonly BlockedMember[]): Promise<Planned[]>;
}

export function deployWriter(setting: Setting, { constant }: Traced, objects: LiveObjects): Writer {
  const { session, record, expected, options } = setting;

  /** Whether the deploy might write this object, as far as can be told before it is compared. */
  const mayChange = (member: RecordedMember): boolean => {
    const live = objects.get(keyOf(member));
    const applied = record?.members.get(keyOf(member));
    const resolved = constant.get(member.node)?.find(({ id }) => id === member.id);
    if (!live || !applied || !resolved) return true;
    return applied.hash !== digest(desiredFor(resolved, resolved.manifest).manifest) || !isIntact(applied, live);
  };
  const forecaster = new Forecaster(session, expected, record, mayChange, options);

  return {
    members: [...(record?.members.values() ?? [])],
    compare: (subject) => compareObject(setting, forecaster, subject),
    async decideRemovals(unwanted, unnamed) {
      const going = unwanted.filter((member) => !unnamed.some((blocked) => blocked.covers(member.id)));
      return withContents(session, await decideRemovals(session, going, objects, options));
    },
  };
}
