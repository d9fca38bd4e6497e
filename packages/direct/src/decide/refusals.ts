import { type KubeObject, refOf } from '@trivet/client';
import { holdingOf } from '@trivet/core/kubernetes';
import { bullets, type Refusal } from '../errors.js';
import { describe, PART_OF } from '../identity.js';
import type { ConflictOptions } from '../options.js';
import type { Desired } from '../state/format.js';

export const helmReleaseOf = ({ metadata }: KubeObject): string | undefined =>
  metadata.annotations?.['meta.helm.sh/release-name'];

/** Why an immutable change cannot be made by recreating the object, if it cannot. */
export function refuseReplace(
  { id, manifest, keep, replaceable }: Desired,
  fields: readonly string[],
  { replace }: ConflictOptions,
): Refusal | undefined {
  const problem = `${fields.join(', ') || 'A field'} of ${describe(refOf(manifest))} is immutable, and has changed.`;
  const refusal = (fix: string): Refusal => ({ code: 'immutable', problem, fix, id, options: ['replace: true'] });
  if (keep) return refusal('It has `keep`, so it is never recreated. Undo the change, or give it a new name.');
  if (holdingOf(manifest) && !replaceable) {
    return refusal(
      'Recreating it destroys what it holds. To accept that, set `replaceable: true` and use `replace: true`.',
    );
  }
  return replace ? undefined : refusal('Use `replace: true` to delete and recreate it, or give it a new name.');
}

function ownerOf(live: KubeObject): string {
  if (live.metadata.labels?.[PART_OF]) return ', part of another instance or ApplySet';
  const release = helmReleaseOf(live);
  return release ? `, of the Helm release ${release}` : '';
}

export function refuseForeign(found: readonly { id: string; live: KubeObject }[]): Refusal {
  const lines = found.map(({ id, live }) => `${describe(refOf(live))} (${id})${ownerOf(live)}`);
  return {
    code: 'foreign',
    problem: `Already in the cluster, and not part of this instance:${bullets(lines)}`,
    fix: "Choose another name, take over with `foreign: 'adopt'`, or leave what is there with `foreign: 'skip'`.",
    options: ["foreign: 'adopt'", "foreign: 'skip'"],
  };
}
