import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, hasStatus, type KubeObject, type TypeRef } from '@trivet/client';

/** What every stand-in works with. The client's requests end with `signal`. */
export interface Cluster {
  readonly client: Client;
  readonly signal: AbortSignal;
}

/**
 * Calls `reconcile` whenever an object of a kind changes, one call at a time for each object, and again after a
 * failure. `memory` lasts as long as the object. A number that is returned asks for another call in so many milliseconds.
 */
export function control<T extends KubeObject, Memory = object>(
  { client, signal }: Cluster,
  type: TypeRef,
  reconcile: (object: T, memory: Partial<Memory>) => Promise<number | undefined>,
): void {
  const entries = new Map<string | undefined, { object: T; memory: Partial<Memory>; work: Promise<void> }>();
  const timers = new WeakMap<object, NodeJS.Timeout>();

  const run = (object: T): void => {
    const { uid } = object.metadata;
    const entry = entries.get(uid) ?? { object, memory: {}, work: Promise.resolve() };
    entries.set(uid, Object.assign(entry, { object }));
    const isCurrent = (): boolean => entries.get(uid)?.object === object && !signal.aborted;
    entry.work = entry.work.then(async () => {
      if (!isCurrent()) return;
      clearTimeout(timers.get(entry));
      const delay = await reconcile(object, entry.memory).catch((error: Error) => {
        if (!hasStatus(error, 403, 404, 409) && isCurrent()) warn(type, error);
        return 500;
      });
      if (delay !== undefined) timers.set(entry, setTimeout(() => isCurrent() && run(object), delay).unref());
    });
  };

  void (async () => {
    while (!signal.aborted) {
      await client
        .watch(type, (event) => {
          if (event.type === 'changed') run(event.object as T);
          else if (event.type === 'deleted') entries.delete(event.object.metadata.uid);
          else if (event.type === 'listed') {
            const present = new Set(event.items.map(({ metadata }) => metadata.uid));
            for (const uid of entries.keys()) if (!present.has(uid)) entries.delete(uid);
            for (const item of event.items) run(item as T);
          }
        })
        // A server that is starting refuses even its administrator.
        .catch(() => sleep(200));
    }
  })();
}

function warn({ kind }: TypeRef, error: Error): void {
  process.emitWarning(`The stand-in for ${kind} failed, and will try again: ${error.message}`);
}
