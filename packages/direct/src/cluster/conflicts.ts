// A field that somebody else has set is either drift, which a deploy repairs, or theirs, which stops it.
import { type ApiError, type Client, type KubeObject, refOf } from '@trivet/client';
import { formatPath } from '@trivet/core/data';
import { bullets, type Refusal } from '../errors.js';
import { HANDOVER_MANAGER } from '../fields/managers.js';
import type { Remnant } from '../fields/merge.js';
import { describe } from '../identity.js';
import { isAutoscaler } from './autoscalers.js';

/** A field that we are about to change, and who has set it. */
export interface Contested {
  readonly field: string;
  readonly manager: string;
  readonly subresource?: string | undefined;
  /** The manager declares the field by server-side apply, as opposed to having edited it once. */
  readonly isApplied: boolean;
}

/** The server words each cause as: conflict with "NAME" [with subresource "scale"] [using VERSION, for an edit]. */
export function contestedIn({ causes }: ApiError): Contested[] {
  return causes.map(({ field = '', message = '' }) => ({
    field,
    manager: /"([^"]*)"/.exec(message)?.[1] ?? message,
    subresource: /" with subresource "([^"]*)"/.exec(message)?.[1],
    isApplied: !/" using \S+/.test(message),
  }));
}

export function contestedAmong(remnants: readonly Remnant[]): Contested[] {
  return remnants.flatMap(({ path, managers }) =>
    managers.map(({ manager, subresource, operation }) => ({
      field: `.${formatPath(path)}`,
      manager,
      subresource,
      isApplied: operation === 'Apply',
    })),
  );
}

/** The refusal to take these fields, or nothing if they are all drift. */
export async function refuseConflict(
  client: Client,
  id: string,
  live: KubeObject,
  contested: readonly Contested[],
): Promise<Refusal | undefined> {
  const others = contested.filter(({ manager }) => manager !== HANDOVER_MANAGER);
  const replicas = others.find(({ field, subresource }) => field === '.spec.replicas' || subresource === 'scale');
  const isScaled = replicas !== undefined && (await isAutoscaler(client, live, replicas));
  const theirs = others.filter((each) => each.isApplied || (isScaled && each === replicas));
  if (theirs.length === 0) return undefined;

  const lines = theirs.map(({ field, manager }) => `${field} ("${manager}")`);
  const problem = `Another manager owns fields of ${describe(refOf(live))}:${bullets(lines)}`;
  const fix = isScaled
    ? 'An autoscaler sets the replicas: leave them out of the composition.'
    : 'Leave those fields out of the composition, or take them with `force: true`.';
  return { code: 'conflict', problem, fix, id, options: ['force: true'] };
}
