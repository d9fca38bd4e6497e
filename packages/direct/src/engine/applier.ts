import { isDeepStrictEqual } from 'node:util';
import { hasStatus, type KubeObject, refOf } from '@trivet/client';
import { awaitGone, destroy } from '../cluster/destroy.js';
import { inherit } from '../cluster/managed-fields.js';
import { handOverReplicas, switchesToRecreate, switchToRecreate, yieldsReplicas } from '../cluster/workload-traps.js';
import { type Answer, create, essence, labelled, update } from '../cluster/write.js';
import { refuseReplace } from '../decide/refusals.js';
import { decideWrite, type Update, type Write } from '../decide/write.js';
import { errorOf, failure } from '../errors.js';
import type { Change } from '../events.js';
import { describe } from '../identity.js';
import type { ConflictOptions } from '../options.js';
import type { Session } from '../session.js';
import type { Desired } from '../state/format.js';
import type { RecordStore } from '../state/store.js';
import type { Applied } from './goal.js';

/** Each pass after the first answers a change that somebody else made between our read and our write. */
const PASSES = 6;

/** Carries out the decision about one object. The stored record must already name it. */
export class Applier {
  constructor(
    private readonly session: Session,
    private readonly store: RecordStore,
    private readonly options: ConflictOptions,
  ) {}

  async apply(desired: Desired, first: Write): Promise<Applied> {
    const { session, options } = this;
    const { id } = desired;
    const body = labelled(desired.manifest, session.setId);
    let write = first;
    /** What an earlier pass has already done. */
    let done: Change | undefined;

    for (let pass = 0; pass < PASSES; pass++) {
      if (write.action === 'skip') return { change: 'skipped', live: write.live };
      if (write.action === 'create') {
        done ??= 'created';
        const live = await this.#create(id, body, write.leaving);
        if (live) return { change: done, live };
      }
      if (write.action === 'update' || write.action === 'adopt') {
        const { live } = write;
        const answer = await this.#update(id, body, write);
        if (answer.outcome === 'conflict') throw errorOf(answer.refusal);
        if (answer.outcome === 'applied') {
          const change = isDeepStrictEqual(essence(live), essence(answer.object)) ? 'unchanged' : 'updated';
          return { change: write.action === 'adopt' ? 'adopted' : (done ?? change), live: answer.object };
        }
        if (answer.outcome === 'immutable') {
          const refusal = refuseReplace(desired, answer.fields, options);
          if (refusal) throw errorOf(refusal);
          await destroy(session, id, live);
          done = 'replaced';
        }
        if (answer.outcome === 'emptied') {
          const pin = { op: 'test', path: '/metadata/uid', value: live.metadata.uid };
          await session.client.patch(refOf(body), [pin, ...answer.patch], { type: 'json' });
          done ??= 'updated';
        }
      }
      const live = await session.client.get(refOf(body));
      const member = this.store.member(refOf(body));
      write = decideWrite({ id, setId: session.setId, hash: undefined, member, live, isRecordCurrent: false }, options);
    }
    const problem = `${describe(refOf(body))} is deleted or replaced as fast as it is written.`;
    throw failure('conflict', problem, 'Stop whatever else manages it.', { id });
  }

  /** Gives nothing if somebody else was quicker. */
  async #create(id: string, body: KubeObject, leaving: KubeObject | undefined): Promise<KubeObject | undefined> {
    const { session } = this;
    if (leaving) await awaitGone(session, id, leaving);
    try {
      return await session.limit(() => create(session.client, body));
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      return undefined;
    }
  }

  #update(id: string, body: KubeObject, { action, live, inherit: inherits, refusal }: Update): Promise<Answer> {
    if (refusal) throw errorOf(refusal);
    if (action === 'adopt') this.store.markAdopted(refOf(body));
    const { client, limit } = this.session;
    const force = this.options.force || inherits;
    const write = async (onto: KubeObject): Promise<Answer> => {
      const members = this.store.record.members.values();
      if (await yieldsReplicas(client, body, onto, members)) await handOverReplicas(client, onto);
      return update(client, id, body, onto, { force });
    };
    return limit(async () => {
      const switching = switchesToRecreate(body, live);
      if (switching) await switchToRecreate(client, live);
      const answer = await write(live);
      if (answer.outcome !== 'applied' || !(inherits || switching)) return answer;
      return write(await inherit(client, answer.object));
    });
  }
}
