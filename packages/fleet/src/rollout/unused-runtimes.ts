import type { Client } from '@trivet/client';
import type { Staging, TemplateRevision } from '@trivet/core/backend';
import { groupKind, type Typed } from '@trivet/core/kubernetes';
import { findAll } from '../existing.js';
import { markOn } from './mark.js';

/** The names of the revisions that an instance of these kinds is on, or may go back to. */
async function revisionsInUse(client: Client, staging: Staging, kinds: readonly Typed[]): Promise<Set<unknown>> {
  const distinct = new Map(kinds.map((kind) => [groupKind(kind), kind]));
  const instances = await Promise.all([...distinct.values()].map((kind) => findAll(client, kind)));
  const names = instances.flat().flatMap((instance) => {
    const mark = markOn(instance);
    return [staging.placementOf(instance).revision, mark?.from, mark?.base];
  });
  return new Set(names);
}

/** The runtimes that have served a kind, and that nothing needs any more. One runtime may serve other kinds too. */
export async function unusedRuntimes(client: Client, staging: Staging, kind: Typed): Promise<string[]> {
  const revisions = (await findAll(client, staging.revisionType)).map(staging.revisionOf);
  const templates = (await findAll(client, staging.templateType)).map(staging.programOf);

  const ofKind = revisions.filter(({ serves }) => groupKind(serves) === groupKind(kind));
  const unused = new Set(ofKind.flatMap(({ runtimes }) => runtimes));
  for (const name of templates.flatMap(({ runtimes }) => runtimes)) unused.delete(name);

  const needsOne = ({ runtimes }: TemplateRevision): boolean => runtimes.some((name) => unused.has(name));
  const dependent = revisions.filter(needsOne);
  const kinds = dependent.map(({ serves }) => serves);
  const inUse = await revisionsInUse(client, staging, kinds);
  const running = dependent.filter(({ name }) => inUse.has(name));
  for (const name of running.flatMap(({ runtimes }) => runtimes)) unused.delete(name);
  return [...unused];
}
