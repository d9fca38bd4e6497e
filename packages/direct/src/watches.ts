import { type Client, type KubeObject, refOf, type Selector, type WatchEvent } from '@trivet/client';
import { byName, PART_OF } from './identity.js';

/** Whether one version of a kind's storage is from before another. Versions that are not numbers cannot tell. */
function isOlder(version = '', than = ''): boolean {
  return /^\d+ \d+$/.test(`${version} ${than}`) && BigInt(version) < BigInt(than);
}

const nameOf = ({ metadata }: KubeObject): string => `${metadata.namespace}/${metadata.name}`;

/** A live copy of what one selector selects. */
export class Feed {
  readonly objects = new Map<string, KubeObject>();
  /** The last state of deleted objects: a Job with a short TTL can finish and vanish between two looks. */
  readonly deleted = new Map<string, KubeObject>();
  listedAt: string | undefined;
  #failure: { readonly error: unknown } | undefined;
  /** By the name that they care about, or under '' for all. */
  readonly #listeners = new Map<string, Set<() => void>>();

  constructor(client: Client, selector: Selector, signal: AbortSignal) {
    const end = (error: unknown): void => {
      this.#failure = { error };
      this.#notify();
    };
    client.watch(selector, (event) => this.#receive(event)).then(() => end(signal.reason), end);
  }

  /** Resolves once `check` holds, asking it after each change. Rejects if it throws, or the watch ends. */
  until(check: () => boolean, name = ''): Promise<void> {
    return new Promise((resolve, reject) => {
      const listeners = this.#listeners.get(name) ?? new Set();
      const listener = (): void => {
        try {
          if (this.#failure) throw this.#failure.error;
          if (this.listedAt === undefined || !check()) return;
          resolve();
        } catch (error) {
          reject(error);
        }
        listeners.delete(listener);
      };
      this.#listeners.set(name, listeners.add(listener));
      listener();
    });
  }

  #receive(event: WatchEvent): void {
    if (event.type === 'listed') {
      this.objects.clear();
      for (const object of event.items) this.objects.set(nameOf(object), object);
      this.listedAt = event.resourceVersion;
      this.#notify();
      return;
    }
    const name = nameOf(event.object);
    if (event.type === 'deleted') {
      this.objects.delete(name);
      this.deleted.set(name, event.object);
    } else {
      this.objects.set(name, event.object);
    }
    this.#notify([name, '']);
  }

  #notify(names: Iterable<string> = this.#listeners.keys()): void {
    for (const name of names) for (const listener of this.#listeners.get(name) ?? []) listener();
  }
}

/** One watch for each kind and namespace, however many objects are waited for. They end with the signal. */
export class Watches {
  readonly #feeds = new Map<string, Feed>();

  constructor(
    private readonly client: Client,
    private readonly signal: AbortSignal,
    private readonly setId: string,
  ) {}

  feed(selector: Selector): Feed {
    const key = JSON.stringify(selector);
    const feed = this.#feeds.get(key) ?? new Feed(this.client, selector, this.signal);
    this.#feeds.set(key, feed);
    return feed;
  }

  feedOf(object: KubeObject): Feed {
    const { name, ...collection } = refOf(object);
    return object.metadata.labels?.[PART_OF] === this.setId
      ? this.feed({ ...collection, labelSelector: `${PART_OF}=${this.setId}` })
      : this.feed({ ...collection, fieldSelector: byName(name) });
  }

  /**
   * Follows one object until `check` holds. It never sees a state from before `start`, so an update cannot pass on
   * its old status. Once the object is gone, `check` gets its last known state.
   */
  follow(start: KubeObject, check: (live: KubeObject, gone: boolean) => boolean): Promise<void> {
    const feed = this.feedOf(start);
    const name = nameOf(start);
    let last = start;
    return feed.until(() => {
      const live = feed.objects.get(name);
      const final = feed.deleted.get(name);
      if (final && final.metadata.uid === start.metadata.uid) return check(final, true);
      if (isOlder(live ? live.metadata.resourceVersion : feed.listedAt, start.metadata.resourceVersion)) return false;
      if (!live || live.metadata.uid !== start.metadata.uid) return check(last, true);
      last = live;
      return check(live, false);
    }, name);
  }
}
