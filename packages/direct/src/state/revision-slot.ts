import type { KubeObject } from '@trivet/client';
import { refOf } from '@trivet/client';
import type { Session } from '../session.js';
import type { Snapshot, StoredRevision } from './format.js';
import { lastDeployed, nextRevision } from './history.js';
import { secretsFor, writePart } from './revisions.js';
import { isOverQuota, makeRoom, quotaIsFull, roomForSecrets } from './room.js';
import type { RecordStore } from './store.js';

/** The Secrets of the next revision. They are written as a draft, perhaps several times, and then for good. */
export class RevisionSlot {
  readonly revision: number;
  /** How many Secrets the last snapshot took, and how many are known to exist. */
  parts = 0;
  existing = 0;

  constructor(
    private readonly session: Session,
    private readonly store: RecordStore,
    private readonly historyLimit: number | undefined,
  ) {
    this.revision = nextRevision(store.record.history);
  }

  /** Writes a draft, and sees that a quota leaves room for `besides` more Secrets. Refuses if it cannot. */
  async writeDraft(draft: Snapshot, besides: number): Promise<void> {
    const secrets = secretsFor(this.session.instance, this.revision, draft);
    const forNow = (): StoredRevision[] => this.#expendable({ isFinal: false });
    let lacking = await makeRoom(this.session, this.store, forNow, () => this.#attempt(secrets, besides));
    // A revision that is needed until the end can give way then. The deploy goes without a draft, unless it adopts.
    const hasRoomLater = this.#expendable({ isFinal: true }).length > forNow().length;
    if (lacking > 0 && hasRoomLater && !draft.found?.length) {
      lacking = await makeRoom(this.session, this.store, forNow, () => this.#attempt([], besides));
    }
    if (lacking > 0) throw quotaIsFull(this.session, lacking);
  }

  async writeFinal(snapshot: Snapshot): Promise<void> {
    const secrets = secretsFor(this.session.instance, this.revision, snapshot);
    const expendable = (): StoredRevision[] => this.#expendable({ isFinal: true });
    const lacking = await makeRoom(this.session, this.store, expendable, () => this.#attempt(secrets, 0));
    if (lacking > 0) throw quotaIsFull(this.session, lacking);
  }

  /**
   * Failed revisions first, and then the oldest. The target of a rollback stays until the end, and so does the last good
   * revision, which even then goes only if no other is to be kept.
   */
  #expendable({ isFinal }: { isFinal: boolean }): StoredRevision[] {
    const { history, rollback } = this.store.record;
    const lastGood = lastDeployed(history);
    const mayGo = (entry: StoredRevision): boolean => {
      if (entry === lastGood) return isFinal && (this.historyLimit === 1 || entry.revision === rollback?.to);
      return isFinal || entry.revision !== rollback?.to;
    };
    const stored = history.filter((entry) => entry.parts !== undefined && mayGo(entry));
    return [
      ...stored.filter(({ outcome }) => outcome === 'failed'),
      ...stored.filter(({ outcome }) => outcome !== 'failed'),
    ];
  }

  /** Gives the number of Secrets that there is no room for. */
  async #attempt(secrets: readonly KubeObject[], besides: number): Promise<number> {
    const lacking = besides > 0 ? await this.#lacking(secrets, besides, Number.POSITIVE_INFINITY) : 0;
    if (lacking > 0) return lacking;
    try {
      for (const [part, secret] of secrets.entries()) {
        await writePart(this.session.client, secret, { mayExist: part < this.existing });
        this.existing = Math.max(this.existing, part + 1);
      }
    } catch (error) {
      if (!isOverQuota(error)) throw error;
      return Math.max(1, await this.#lacking(secrets, besides, 0));
    }
    if (secrets.length > 0) this.parts = secrets.length;
    return 0;
  }

  async #lacking(secrets: readonly KubeObject[], besides: number, unlessKnown: number): Promise<number> {
    const room = (await roomForSecrets(this.session)) ?? unlessKnown;
    if (room >= besides + secrets.length) return 0;
    // The draft of a deploy that was killed takes no further room.
    const stored = await Promise.all(secrets.map((secret) => this.session.client.get(refOf(secret))));
    const needed = besides + stored.filter((secret) => !secret).length;
    return needed > 0 ? needed - room : 0;
  }
}
