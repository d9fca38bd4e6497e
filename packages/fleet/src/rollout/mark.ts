// All that a staged rollout remembers is on its instances. So it can be carried on from any machine, and an instance
// that is deleted takes its part along.
import { type Client, hasStatus, type KubeObject, refOf } from '@trivet/client';
import type { JsonObject, Manifest } from '@trivet/core';
import type { Staging } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';

export const MARK = 'trivet.dev/rollout';

export interface Mark {
  /** The revision that the template was at before the first stage. Undoing gives the template its content back. */
  readonly base: string;
  /** The revision that the instance was on. */
  readonly from: string;
  /** Somebody else had pinned it, so it stays pinned in the end. */
  readonly wasPinned: boolean;
  /** It was not ready when it was moved, so it says nothing about the new code. Absent until it has been moved. */
  readonly wasUnready?: boolean | undefined;
  /** The rollout has paused it, in order to move it. */
  readonly isHalted?: true | undefined;
}

/** A mark that somebody has damaged counts as none. */
export function markOn({ metadata }: Manifest): Mark | undefined {
  try {
    const mark: Partial<Mark> = JSON.parse(metadata.annotations?.[MARK] ?? '{}');
    return typeof mark.base === 'string' && typeof mark.from === 'string' ? (mark as Mark) : undefined;
  } catch {
    return undefined;
  }
}

export const isStaged = (instance: Manifest): boolean => markOn(instance) !== undefined;

export const isPausedByOthers = (staging: Staging, instance: Manifest): boolean =>
  staging.placementOf(instance).isPaused && !markOn(instance)?.isHalted;

/** Patches an instance, and sets or removes its mark, in one write. Gives nothing if the instance has gone. */
export async function patchWithMark(
  client: Client,
  instance: Manifest,
  patch: JsonObject,
  mark: Mark | undefined,
): Promise<Manifest | undefined> {
  const others = valueAt(patch, ['metadata', 'annotations']) as JsonObject | undefined;
  const metadata = { annotations: { ...others, [MARK]: mark ? JSON.stringify(mark) : null } };
  const ref = refOf(instance as KubeObject);
  try {
    return (await client.patch(ref, { ...patch, metadata }, { fieldManager: 'trivet-rollout' })) as Manifest;
  } catch (error) {
    if (hasStatus(error, 404)) return undefined;
    throw error;
  }
}
