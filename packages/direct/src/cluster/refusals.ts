import { type KubeObject, refOf } from '@trivet/client';
import type { TrivetError } from '@trivet/core';
import { bullets, failure } from '../errors.js';
import { describe, PART_OF } from '../identity.js';
import type { ConflictOptions } from '../options.js';
import { definesKind, holdsData, isNamespace } from '../special-kinds.js';
import type { Resolved } from '../state/revisions.js';

/** Why an immutable change cannot be made by recreating the object, if it cannot. */
export function refuseReplace(
  resolved: Resolved,
  fields: readonly string[],
  options: ConflictOptions,
): TrivetError | undefined {
  const { id, manifest, keep, replaceable } = resolved;
  const refuse = (fix: string): TrivetError => {
    const problem = `${fields.join(', ') || 'A field'} of ${describe(refOf(manifest))} is immutable, and has changed.`;
    return failure('immutable', problem, fix, { id });
  };
  if (keep) return refuse('It has `keep`, so it is never recreated. Undo the change, or give it a new name.');
  if ((holdsData(manifest) || isNamespace(manifest) || definesKind(manifest)) && !replaceable) {
    return refuse('Recreating it destroys what it holds. To accept that, set `replaceable: true` and use --replace.');
  }
  return options.replace ? undefined : refuse('Use --replace to delete and recreate it, or give it a new name.');
}

export function foreign(found: readonly { id: string; live: KubeObject }[]): TrivetError {
  const lines = found.map(({ id, live }) => {
    const { labels, annotations } = live.metadata;
    const release = annotations?.['meta.helm.sh/release-name'];
    const owner = labels?.[PART_OF]
      ? ', part of another instance or ApplySet'
      : release
        ? `, of the Helm release ${release}`
        : '';
    return `${describe(refOf(live))} (${id})${owner}`;
  });
  const fix = 'Choose another name, take over with --adopt, or leave what is there with --skip-foreign.';
  return failure('foreign', `Already in the cluster, and not part of this instance:${bullets(lines)}`, fix);
}
