// The XRD, the ClusterRole and the Composition of a kind, for a cluster that has that kind already.
import { isDeepStrictEqual } from 'node:util';
import { type Definition, type Manifest, TrivetError } from '@trivet/core';
import type { Find } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import { COMPOSITION } from './composition.js';
import { callingFunction, chooseComposition, functionIn, inPlaceOfComposition, isFor } from './existing-composition.js';
import { definesKind, inPlaceOfXrd, withFormerStatusFields, XRD } from './existing-xrd.js';
import { withFormerRights } from './former-rights.js';
import { roleName } from './names.js';
import { isStagedName } from './staged-function.js';

export interface KindObjects {
  readonly xrd: Manifest;
  readonly role: Manifest;
  readonly composition: Manifest;
}

interface FitOptions {
  readonly adopt: boolean;
  readonly stage: boolean;
  readonly hasImage: boolean;
}

interface Fitted extends KindObjects {
  /** A Composition that exists gets another pipeline. */
  readonly isRevised: boolean;
  readonly notes: readonly string[];
}

const named = (manifest: Manifest, name: string): Manifest => ({
  ...manifest,
  metadata: { ...manifest.metadata, name },
});

/** Crossplane makes a Composition anew for another version, and deletes the revisions of the old one. */
function refuseStagedVersion(live: Manifest, { apiVersion }: Definition): void {
  const present = valueAt(live.spec, ['compositeTypeRef', 'apiVersion']);
  if (present === apiVersion) return;
  const problem = `The change from ${present} to ${apiVersion} cannot be staged: a Composition and its revisions are for one version.`;
  const fix = 'Install the change of version by itself, without `stage`.';
  throw new TrivetError('unsupported', problem, { fix, options: ['stage'], source: undefined });
}

/** Without an image, the code stays as it is. After a staged rollout, that is in a Function with a longer name. */
function withLiveFunction(composition: Manifest, live: Manifest): Manifest {
  const [present = '', usual = ''] = [functionIn(live), functionIn(composition)];
  return isStagedName(present, usual) ? callingFunction(composition, present) : composition;
}

function notesOn(others: readonly Manifest[], { metadata }: Manifest): string[] {
  if (others.length === 0) return [];
  const names = others.map((other) => other.metadata.name).join(', ');
  return [`This writes the Composition ${metadata.name}. Composites that use ${names} stay on that.`];
}

/** Gives nothing if no XRD defines the kind. */
export async function fitKind(
  definition: Definition,
  objects: KindObjects,
  { adopt, stage, hasImage }: FitOptions,
  find: Find,
): Promise<Fitted | undefined> {
  const liveXrd = (await find(XRD)).find((each) => definesKind(each, definition));
  if (!liveXrd) return undefined;
  const { name } = liveXrd.metadata;
  const xrd = inPlaceOfXrd(stage ? withFormerStatusFields(objects.xrd, liveXrd) : objects.xrd, liveXrd, definition);
  const role = await withFormerRights(named(objects.role, roleName(name)), definition, stage, find);

  const all = (await find(COMPOSITION)).filter((each) => isFor(each, definition));
  const live = chooseComposition(all, liveXrd, adopt);
  let composition = live ? inPlaceOfComposition(objects.composition, live) : named(objects.composition, name);
  if (live && !hasImage) composition = withLiveFunction(composition, live);
  if (live && stage) refuseStagedVersion(live, definition);

  const pipelineOf = ({ spec }: Manifest): unknown => valueAt(spec, ['pipeline']);
  const isRevised = live !== undefined && !isDeepStrictEqual(pipelineOf(live), pipelineOf(composition));
  const others = all.filter((each) => each !== live);
  return { xrd, role, composition, isRevised, notes: adopt ? notesOn(others, composition) : [] };
}
