// Hooks run only for a release that changes. A new chart or new values tell so at its start. But an object can also
// change through an `edit`, which shows only once that object's turn has come. So each write of a release's object
// passes through here, and the first one sets off the hooks that must come before.
import type { Goal } from '../engine/goal.js';
import { keyOf } from '../identity.js';
import type { HookOptions } from '../options.js';
import type { Session } from '../session.js';
import type { DesiredRelease, InstanceRecord } from '../state/format.js';
import type { RecordStore } from '../state/store.js';
import { limitedTo, type Occurrence, occurrenceOf, releaseKey } from './decide.js';
import { Hooks } from './hooks.js';
import { wasInstalled } from './installed.js';

interface Underway {
  readonly release: DesiredRelease;
  readonly occurrence: Occurrence;
  /** Set once it is known to change. Resolves when the hooks before its objects have run. */
  prepared?: Promise<void>;
}

/** Installs, upgrades and rolls back the releases of one rollout. */
export class Installer {
  /** By the node of its start, of its end, and of each of its objects. */
  readonly #byNode = new Map<string, Underway>();
  readonly #hooks: Hooks;
  /** The record before this rollout claimed anything. */
  readonly #former: InstanceRecord;

  constructor(
    private readonly session: Session,
    private readonly store: RecordStore,
    private readonly goal: Goal,
    options: HookOptions,
    /** Resolves once the record is stored as it is now. */
    private readonly save: () => Promise<void>,
  ) {
    this.#hooks = new Hooks(session, store, options);
    this.#former = { ...store.record, members: new Map(store.record.members) };
  }

  /** Those that have started, by id. */
  get releases(): DesiredRelease[] {
    const releases = [...new Set(this.#byNode.values())].map(({ release }) => release);
    return releases.sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  async start(release: DesiredRelease): Promise<void> {
    const { id, namespace, madeUp, members, start, end = start } = release;
    const key = releaseKey(release);
    const before = this.#former.releases?.[key];
    const isInstalled = await wasInstalled(this.session, this.#former, release);
    this.session.masker.conceal(release.secrets);

    const nodes = new Set(members);
    const objects = this.goal.expected.filter(({ node }) => nodes.has(node)).map(keyOf);
    const hooks = limitedTo(release.hooks, ['pre-delete', 'post-delete']);
    this.store.noteRelease(key, { ...before, id, namespace, madeUp, hooks, objects, isInstalled });

    const underway = { release, occurrence: occurrenceOf(isInstalled, this.goal.goesBack === true) };
    for (const node of [start, end, ...members]) this.#byNode.set(node, underway);
    if (before?.digest !== release.digest) await this.#prepare(underway);
  }

  /** To be awaited before an object of this node is created, or gets another manifest. */
  async beforeChanging(node: string): Promise<void> {
    const underway = this.#byNode.get(node);
    if (underway) await this.#prepare(underway);
  }

  /** To be called when a node is done. If it ends a release that has changed, the hooks after its objects run. */
  async afterNode(node: string): Promise<void> {
    const underway = this.#byNode.get(node);
    if (!underway?.prepared || underway.release.end !== node) return;
    const { release, occurrence } = underway;
    await this.#hooks.run(releaseKey(release), release.hooks, `post-${occurrence}`);
    this.#succeed(release);
  }

  /** All nodes are done, also of the releases that have no end. */
  finish(): void {
    for (const release of this.releases) this.#succeed(release);
  }

  #succeed(release: DesiredRelease): void {
    this.#hooks.change(releaseKey(release), { isInstalled: true, digest: release.digest });
  }

  #prepare(underway: Underway): Promise<void> {
    const { release, occurrence } = underway;
    const prepare = async (): Promise<void> => {
      // If this is killed, the next deploy has the same made-up values, and runs the hooks again.
      this.#hooks.change(releaseKey(release), { digest: undefined });
      await this.save();
      await this.#hooks.run(releaseKey(release), release.hooks, `pre-${occurrence}`);
    };
    underway.prepared ??= prepare();
    return underway.prepared;
  }
}
