import { isDeepStrictEqual } from 'node:util';
import type { ClusterView, Inquirer } from '@trivet/core/backend';
import { masked } from '../errors.js';
import type { Session } from '../session.js';
import type { InstanceRecord } from '../state/format.js';
import { readRecord } from '../state/open.js';

type Find = (cluster: ClusterView) => Promise<unknown>;

/** The questions that the runs of one body have put to the cluster. */
export class Inquiries implements Inquirer {
  readonly #answers = new Map<string, PromiseSettledResult<unknown>>();
  readonly #open = new Map<string, Find>();
  /** Set once an answer has gone by the record. */
  #seen: { readonly record: InstanceRecord | undefined } | undefined;

  ask<Answer>(key: string, find: (cluster: ClusterView) => Promise<Answer>): Answer {
    const answer = this.#answers.get(key);
    if (answer?.status === 'fulfilled') return answer.value as Answer;
    if (answer) throw answer.reason;
    this.#open.set(key, find);
    throw new Error('The cluster has yet to be asked.');
  }

  /** If so, the last run counts for nothing, whether or not the body caught what `ask` threw. */
  get areOpen(): boolean {
    return this.#open.size > 0;
  }

  async answer(session: Session): Promise<void> {
    const { View } = await import('../cluster/view.js');
    const view = new View(session, async () => {
      this.#seen ??= { record: await readRecord(session) };
      return this.#seen.record;
    });
    for (const [key, find] of this.#open) {
      const [answer] = await Promise.allSettled([
        find(view).catch((error) => Promise.reject(masked(error, session.mask))),
      ]);
      session.signal.throwIfAborted();
      this.#answers.set(key, answer);
    }
    this.#open.clear();
  }

  /** Whether the answers still hold. Another deploy may have made up other passwords meanwhile. */
  fit(record: InstanceRecord): boolean {
    return !this.#seen || isDeepStrictEqual(this.#seen.record?.releases, record.releases);
  }
}
