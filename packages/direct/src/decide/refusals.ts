import { type KubeObject, refOf } from '@trivet/client';
import { holdingOf, isBuiltIn } from '@trivet/core/kubernetes';
import type { Unchangeable } from '../cluster/update.js';
import { bullets, firstOf, type Refusal } from '../errors.js';
import { describe, PART_OF } from '../identity.js';
import type { ConflictOptions } from '../options.js';
import type { Desired } from '../state/format.js';

export const helmReleaseOf = ({ metadata }: KubeObject): string | undefined =>
  metadata.annotations?.['meta.helm.sh/release-name'];

/** Why a change that only a new object would accept cannot be made by recreating the object, if it cannot. */
export function refuseReplace(
  { id, manifest, keep, replaceable }: Desired,
  { outcome, fields, reason }: Unchangeable,
  { replace }: ConflictOptions,
  /** The claims that would be deleted with it. */
  claims: readonly KubeObject[],
): Refusal | undefined {
  const name = describe(refOf(manifest));
  const options = ['replace: true'];
  if (outcome === 'guarded') {
    if (replace && replaceable && !keep) return undefined;
    const advice = 'Make the change in the way that the rule allows.';
    const whyNotReplaced =
      ' The field is not immutable, and recreating the object would get around the rule and lose what it holds. So `replace: true` does that only for a resource with `replaceable: true`.';
    const fix = replace && !keep ? advice + whyNotReplaced : advice;
    return { code: 'rejected', problem: `Cannot update ${name}: ${reason}`, fix, id, options };
  }

  const problem = `${fields.join(', ') || 'A field'} of ${name} is immutable, and has changed: ${reason}`;
  const refusal = (fix: string): Refusal => ({ code: 'immutable', problem, fix, id, options });
  if (keep) return refusal('It has `keep`, so it is never recreated. Undo the change, or give it a new name.');
  if (!replaceable && (holdingOf(manifest) || claims.length > 0)) {
    const names = claims.map(({ metadata }) => metadata.name);
    const loss = claims.length > 0 ? `the volume claims that it owns (${firstOf(names, 3)})` : 'what it holds';
    return refusal(
      `Undo the change. Recreating it destroys ${loss}; to accept that, set \`replaceable: true\` and use \`replace: true\`.`,
    );
  }
  if (replace) return undefined;
  const loss = isBuiltIn(manifest.apiVersion) ? '' : ' Its controller may then delete all that it stands for.';
  return refusal(`Undo the change, give it a new name, or use \`replace: true\` to delete and recreate it.${loss}`);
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
