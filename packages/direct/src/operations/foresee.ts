// A diff that only reads, for one of the many instances of a plan.
import type { Composition } from '@trivet/core';
import type { Graph } from '@trivet/core/backend';
import { groupKind } from '@trivet/core/kubernetes';
import { storedSchemaOf } from '@trivet/core/schema';
import { secretsOfSpec } from '@trivet/core/secrets';
import type { Reader } from '../cluster/reader.js';
import { Comparison } from '../diff/comparison.js';
import { type Controlled, ControllerWriter } from '../diff/controller-writer.js';
import type { DiffEntry } from '../diff/entry.js';
import type { LiveObjects, Writer } from '../diff/writer.js';
import { tracedOf } from '../engine/traced.js';
import type { Instance } from '../identity.js';
import type { ConflictOptions, WaitOptions } from '../options.js';
import { type Context, Session } from '../session.js';
import { readRecord } from '../state/open.js';
import { diff } from './diff.js';
import { reusedSpec } from './values.js';

/** It takes no lock. */
export const contextOf = (reader: Reader): Context => ({
  client: reader.client,
  reader,
  concurrency: 32,
  leaseSeconds: 0,
});

/** What a direct deploy with the instance's stored spec would do. Nothing if it is no instance of this kind. */
export async function foreseeDeploy(
  reader: Reader,
  composition: Composition,
  instance: Instance,
  options: WaitOptions & ConflictOptions,
): Promise<readonly DiffEntry[] | undefined> {
  const context = contextOf(reader);
  const session = new Session(context, instance, { ...options, onEvent: undefined });
  const stored = await session.run(async () => {
    const record = await readRecord(session);
    if (!record || record.remnant || groupKind(record.composition) !== groupKind(composition.definition)) return;
    return { spec: await reusedSpec(session, record, { ...instance, reuseValues: true }) };
  });
  return stored && (await diff(context, composition, { ...options, ...instance, ...stored })).entries;
}

/** What a controller would do to an instance's objects if it followed this graph. */
export function foreseeReconcile(
  reader: Reader,
  controlled: Controlled,
  graph: Graph,
  options: WaitOptions,
): Promise<DiffEntry[]> {
  const { name, namespace = '' } = controlled.instance.metadata;
  const session = new Session(contextOf(reader), { name, namespace }, options);
  // The objects may hold the value of a field that the new schema no longer has.
  session.masker.conceal(secretsOfSpec(storedSchemaOf(graph.definition), controlled.instance.spec));
  const writerFor = (objects: LiveObjects): Writer => new ControllerWriter(session, reader, controlled, objects);
  return session.run(async () => {
    const entries = await new Comparison(session, tracedOf(graph), writerFor).run();
    return entries.filter(({ action }) => action !== 'run');
  });
}
