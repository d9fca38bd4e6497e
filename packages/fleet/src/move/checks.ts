// What a move refuses before it has written anything.
//
// A move must change nothing but who manages the objects. So the code and the values must give what the cluster holds
// now. That is checked on the back end that the instance is on, since all back ends give the same objects.
import { type Client, type KubeObject, refOf } from '@trivet/client';
import type { Composition, Instance, Manifest } from '@trivet/core';
import type { Backend } from '@trivet/core/backend';
import { groupKind, groupOf } from '@trivet/core/kubernetes';
import type { DiffEntry, Direct, HeldInstance } from '@trivet/direct';
import {
  allSettledOrThrow,
  bullets,
  describe,
  failure,
  firstOf,
  foreseeReconcile,
  keyOf,
} from '@trivet/direct/reading';
import { finderOf } from '../existing.js';
import { findKind, objectsOf, readerFor, reconcilerOf } from '../live.js';
import { entryOf, type Party } from './party.js';
import { handoverOf, type Moving, titleOf } from './route.js';

const CRD = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };

/** The instance on the back end that it is to leave. */
interface Survey {
  readonly objects: readonly KubeObject[];
  /** What deploying this code and these values there would do. */
  readonly entries: readonly DiffEntry[];
  readonly obstacles: readonly string[];
}

/** A kind has one CRD, and each controller wants to own that. */
export async function refuseRivals(
  client: Client,
  { definition }: Composition,
  to: Backend,
  known: readonly Backend[],
): Promise<void> {
  if (!to.controller) return;
  const find = finderOf(client);
  const group = groupOf(definition.apiVersion);
  const served = await findKind(client, definition);
  const crds = served ? await find({ ...CRD, name: `${served.plural}.${group}` }) : [];

  for (const rival of known) {
    if (rival.name === to.name || !rival.controller) continue;
    const candidates = [...(await find(rival.controller.type)), ...crds];
    const held = candidates.filter((object) => handoverOf(rival)?.defines(object, definition));
    if (held.length === 0) continue;
    const names = held.map(({ kind, metadata }) => `${kind} ${metadata.name}`).join(' and ');
    const problem = `${titleOf(rival)} owns the kind ${groupKind(definition)}, so ${titleOf(to)} cannot serve it.`;
    throw failure('cannot-move', problem, `Move every instance of it to direct. Then delete ${names}, and move on.`);
  }
}

export async function refuseTaken(client: Client, { resource }: Party): Promise<void> {
  const isTaken = resource && (await client.resource(resource)) && (await client.get(refOf(resource)));
  if (!isTaken) return;
  const problem = `There is a ${describe(refOf(resource))} already, which is not this instance.`;
  throw failure('foreign', problem, 'Delete one of the two.');
}

async function surveyDirect(
  cluster: Direct,
  held: HeldInstance,
  composition: Composition,
  instance: Instance,
): Promise<Survey> {
  const { entries } = await cluster.diff(composition, { ...instance, signal: held.signal });
  const members = await held.members();
  const found = await allSettledOrThrow(members.map(({ object }) => held.limit(() => held.client.get(object))));
  const filledIn = members.filter(({ isFilledIn }) => isFilledIn);
  const obstacles = filledIn.map(
    ({ object }) =>
      `${describe(object)} has a field that is declared empty and has been filled in. A controller would empty it again`,
  );
  if (held.record?.phase !== 'deployed') obstacles.push('Its last deploy has not succeeded');
  return { objects: found.filter((object) => object !== undefined), entries, obstacles };
}

async function surveyControlled(
  { client, signal }: HeldInstance,
  composition: Composition,
  from: Party,
  wanted: KubeObject,
): Promise<Survey> {
  const live = await client.get(refOf(wanted));
  if (!live || live.metadata.deletionTimestamp) {
    throw failure('cannot-move', `The ${describe(refOf(wanted))} has been deleted.`, 'Deploy it again first.');
  }
  const reconciler = reconcilerOf(from.backend);
  const reader = readerFor(client, from.backend, [live.metadata]);
  const objects = await objectsOf(reader, from.backend, live);
  // Without its objects, so that it has the names that the body gives, and none that were kept from another function.
  const asGiven: KubeObject = { ...wanted, metadata: { ...wanted.metadata, uid: live.metadata.uid } };
  const graph = reconciler.trace(composition, asGiven as Manifest, []);
  const entries = await foreseeReconcile(reader, { reconciler, instance: live, objects }, graph, { signal });

  // With one of those the custom resource would linger, and its controller would see it being deleted.
  const finalizers = (live.metadata.finalizers ?? []).filter((each) => each !== from.handover?.finalizer);
  const obstacles = finalizers.map((each) => `${describe(refOf(live))} has the finalizer ${each}`);
  return { objects, entries, obstacles };
}

function describeChange({ id, object, action, fields = [] }: DiffEntry): string {
  const subject = object ? describe(object) : id;
  if (action === 'create' || action === 'adopt') return `${subject} is declared, and the instance does not have it`;
  if (action === 'prune' || action === 'leave') return `${subject} is no longer declared`;
  return fields.length > 0 ? `${subject} would change in ${firstOf(fields, 3)}` : `${subject} may change`;
}

function obstaclesIn({ objects, entries, obstacles }: Survey, from: Party): string[] {
  const declared = new Set(entries.flatMap(({ object }) => (object ? keyOf(object) : [])));
  const present = new Set(objects.map((object) => keyOf(refOf(object))));
  const lines = [...obstacles];
  for (const entry of entries) {
    if (entry.action !== 'unchanged') lines.push(describeChange(entry));
    else if (entry.object && !present.has(keyOf(entry.object))) lines.push(`${describe(entry.object)} is not there`);
  }
  for (const object of objects) {
    const subject = describe(refOf(object));
    if (!declared.has(keyOf(refOf(object)))) lines.push(`${subject} is not declared by the composition`);
    else if (!entryOf(object, from.manager)) lines.push(`${subject} does not record which of its fields were applied`);
  }
  return lines;
}

/** Gives the objects to hand over, if that is all that a move would do. */
export async function objectsToMove(
  cluster: Direct,
  held: HeldInstance,
  composition: Composition,
  instance: Instance,
  from: Party,
): Promise<Moving[]> {
  const survey = from.resource
    ? await surveyControlled(held, composition, from, from.resource)
    : await surveyDirect(cluster, held, composition, instance);
  const obstacles = obstaclesIn(survey, from);
  if (obstacles.length === 0) return survey.entries.flatMap(({ id, object }) => (object ? { id, ...object } : []));

  const problem = `"${instance.name}" cannot be moved as it is. Nothing was changed.${bullets(obstacles)}`;
  const via = `via: '${from.backend.name}'`;
  const fix = `A move changes no object. Give the code and the values that it runs (\`reuseValues\`), or deploy these with \`${via}\` first.`;
  throw failure('cannot-move', problem, fix, { options: ['reuseValues', via] });
}
