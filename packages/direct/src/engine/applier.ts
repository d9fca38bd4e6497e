import { isDeepStrictEqual } from 'node:util';
import { hasStatus, type KubeObject, refOf } from '@trivet/client';
import { awaitGone, destroy } from '../cluster/destroy.js';
import { inherit } from '../cluster/managed-fields.js';
import { foreign, refuseReplace } from '../cluster/refusals.js';
import { handOverReplicas, switchesToRecreate, switchToRecreate, yieldsReplicas } from '../cluster/workload-traps.js';
import { create, essence, labelled, type Update, update } from '../cluster/write.js';
import { failure } from '../errors.js';
import type { Change } from '../events.js';
import { describe } from '../identity.js';
import type { ConflictOptions } from '../options.js';
import type { Session } from '../session.js';
import type { InstanceRecord, Member } from '../state/format.js';
import type { Resolved } from '../state/revisions.js';

export interface Applied {
  readonly change: Change;
  readonly live: KubeObject;
}

/** Each pass after the first answers a change that somebody else made between our read and our write. */
const PASSES = 6;

/** Makes one live object match its manifest. The record must already name it. */
export class Applier {
  constructor(
    private readonly session: Session,
    private readonly record: InstanceRecord,
    private readonly options: ConflictOptions,
  ) {}

  async apply(resolved: Resolved, member: Member, seen: KubeObject | undefined): Promise<Applied> {
    const { session, options } = this;
    const { client, limit } = session;
    const { id } = resolved;
    const body = labelled(resolved.manifest, session.setId);
    let live = seen;
    let fresh: Change | undefined;

    for (let pass = 0; pass < PASSES; pass++) {
      if (live?.metadata.deletionTimestamp) {
        // An apply would succeed, and the object would vanish all the same.
        await awaitGone(session, id, live);
        live = undefined;
      }
      if (!live) {
        fresh ??= 'created';
        try {
          return { change: fresh, live: await limit(() => create(client, body)) };
        } catch (error) {
          if (!hasStatus(error, 409)) throw error;
          live = await client.get(refOf(body));
          continue;
        }
      }

      const before = live;
      const adopting = !session.owns(before, member);
      if (adopting && options.foreign === 'skip') return { change: 'skipped', live };
      if (adopting && options.foreign !== 'adopt') throw foreign([{ id, live }]);
      if (adopting) member.adopted = true;

      const result = await limit(() => this.#update(id, member, body, before));
      if (result.outcome === 'conflict') throw result.error;
      if (result.outcome === 'applied') {
        const isSame = isDeepStrictEqual(essence(before), essence(result.object));
        return { change: adopting ? 'adopted' : (fresh ?? (isSame ? 'unchanged' : 'updated')), live: result.object };
      }
      if (result.outcome === 'immutable') {
        const refusal = refuseReplace(resolved, result.fields, options);
        if (refusal) throw refusal;
        await destroy(session, id, before);
        fresh = 'replaced';
      }
      if (result.outcome === 'emptied') {
        const pin = { op: 'test', path: '/metadata/uid', value: before.metadata.uid };
        await client.patch(refOf(body), [pin, ...result.patch], { type: 'json' });
        fresh ??= 'updated';
      }
      live = await client.get(refOf(body));
    }
    const problem = `${describe(refOf(body))} is deleted or replaced as fast as it is written.`;
    throw failure('conflict', problem, 'Stop whatever else manages it.', { id });
  }

  async #update(id: string, member: Member, body: KubeObject, live: KubeObject): Promise<Update> {
    const { client } = this.session;
    const force = this.options.force || member.adopted;
    const write = async (onto: KubeObject): Promise<Update> => {
      if (await yieldsReplicas(client, body, onto, this.record.members.values())) await handOverReplicas(client, onto);
      return update(client, id, body, onto, { force });
    };
    const switching = switchesToRecreate(body, live);
    if (switching) await switchToRecreate(client, live);
    const result = await write(live);
    if (result.outcome !== 'applied' || !(member.adopted || switching)) return result;
    return write(await inherit(client, result.object));
  }
}
