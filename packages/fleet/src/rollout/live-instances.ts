import { EventEmitter, once } from 'node:events';
import type { Client, KubeObject, TypeRef, WatchEvent } from '@trivet/client';
import type { Manifest } from '@trivet/core';

type Stored = Manifest | KubeObject;

const uidOf = ({ metadata }: Stored): string => String(metadata.uid);
const versionOf = ({ metadata }: Stored): number => Number(metadata.resourceVersion);

/** The instances of a kind, kept up to date by a watch. One that is being deleted counts as gone. */
export class LiveInstances {
  readonly #byUid = new Map<string, Manifest>();
  readonly #changes = new EventEmitter();
  #failure: { readonly error: unknown } | undefined;

  /** The watch ends with the client's signal. */
  static async open(client: Client, type: TypeRef): Promise<LiveInstances> {
    const instances = new LiveInstances();
    const { items, resourceVersion } = await client.list(type);
    for (const item of items) instances.#put(item);
    client
      .watch(type, (event) => instances.#receive(event), { since: resourceVersion })
      .catch((error: unknown) => {
        instances.#failure = { error };
        instances.#changes.emit('change');
      });
    return instances;
  }

  all(): Manifest[] {
    return [...this.#byUid.values()];
  }

  /** The latest state of these, without those that have gone. */
  current(instances: readonly Manifest[]): Manifest[] {
    return instances.flatMap((instance) => this.#byUid.get(uidOf(instance)) ?? []);
  }

  /** Takes the answer to a write. The watch may still bring states from before it, which would pass for its result. */
  written(instance: Manifest): void {
    if (this.#byUid.has(uidOf(instance))) this.#put(instance);
  }

  async nextChange(signal: AbortSignal): Promise<void> {
    if (!this.#failure) await once(this.#changes, 'change', { signal });
    if (this.#failure) throw this.#failure.error;
  }

  #put(instance: Stored): void {
    const known = this.#byUid.get(uidOf(instance));
    if (known && versionOf(known) > versionOf(instance)) return;
    if (instance.metadata.deletionTimestamp) this.#byUid.delete(uidOf(instance));
    else this.#byUid.set(uidOf(instance), instance as Manifest);
  }

  #receive(event: WatchEvent): void {
    if (event.type === 'listed') {
      const present = new Set(event.items.map(uidOf));
      for (const uid of this.#byUid.keys()) if (!present.has(uid)) this.#byUid.delete(uid);
      for (const item of event.items) this.#put(item);
    } else if (event.type === 'changed') {
      this.#put(event.object);
    } else {
      this.#byUid.delete(uidOf(event.object));
    }
    this.#changes.emit('change');
  }
}
