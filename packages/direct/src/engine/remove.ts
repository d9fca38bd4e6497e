import type { KubeObject, ObjectRef } from '@trivet/client';
import { groupKind, isBuiltIn } from '@trivet/core/backend';
import { reverse, schedule } from '@trivet/graph';
import { destroy } from '../cluster/destroy.js';
import { whyInUse } from '../cluster/in-use.js';
import { survey } from '../cluster/survey.js';
import { allSettledOrThrow } from '../concurrency.js';
import { groupBy } from '../group-by.js';
import { describe, keyOf, PART_OF, plainRef } from '../identity.js';
import type { PruneOptions } from '../options.js';
import type { Session } from '../session.js';
import { definedBy, definesKind, holdsData, isNamespace } from '../special-kinds.js';
import type { InstanceRecord, Member } from '../state/format.js';

export interface Removed {
  readonly id: string;
  readonly object: ObjectRef;
}

export interface Left extends Removed {
  readonly reason: string;
}

export interface Removal {
  readonly deleted: Removed[];
  /** What was not safe to delete, and is still in the cluster. */
  readonly left: Left[];
}

export interface RemoveOptions extends PruneOptions {
  /** The whole instance is going, so the claims that it still declares go too. */
  readonly everything?: boolean;
}

export const isContainer = (member: ObjectRef): boolean => isNamespace(member) || definesKind(member);

/** Why an object must stay, as far as can be told without looking inside it. */
export function whyProtected(member: Member, options: RemoveOptions): string | undefined {
  if (member.keep) return 'it has `keep`';
  if (member.adopted) return 'it was adopted by a deploy that did not succeed';
  if (holdsData(member) && !options.pruneClaims && (member.leftover || !options.everything)) {
    return `it may hold data; ${options.everything ? 'kubectl' : '--prune-claims'} deletes it`;
  }
  return undefined;
}

/** Deletes these members, dependents first, and takes them out of the record in memory. */
export class Remover {
  readonly result: Removal = { deleted: [], left: [] };

  constructor(
    private readonly session: Session,
    private readonly record: InstanceRecord,
    private readonly options: RemoveOptions,
  ) {}

  async remove(members: readonly Member[]): Promise<Removal> {
    if (members.length === 0) return this.result;
    const live = await survey(this.session, members);
    const dependents = reverse(this.record.graph);
    for (const wave of waves(members, live, dependents)) {
      const byNode = groupBy(wave, ({ node }) => node);
      const graph = new Map([
        ...[...byNode.keys()].map((node): [string, readonly string[]] => [node, []]),
        ...dependents,
      ]);
      const { signal, stop } = this.session;
      const removeNode = (node: string): Promise<unknown> =>
        allSettledOrThrow(
          (byNode.get(node) ?? []).map((member) => this.#one(member, live.get(keyOf(member)))),
          stop,
        );
      await schedule(graph, removeNode, { signal });
      signal.throwIfAborted();
    }
    return this.result;
  }

  leave(member: Member, reason: string): void {
    this.result.left.push({ id: member.id, object: plainRef(member), reason });
    this.session.warn(`Left ${describe(member)}: ${reason}.`, member.id);
  }

  deleted(member: Member): void {
    this.result.deleted.push({ id: member.id, object: plainRef(member) });
    this.session.emit({ type: 'deleted', id: member.id, object: plainRef(member) });
  }

  async #one(member: Member, live: KubeObject | undefined): Promise<void> {
    const { session } = this;
    if (live && !session.owns(live, member)) {
      if (member.uid) this.leave(member, 'it belongs to somebody else by now');
    } else if (live) {
      const mayHold = isContainer(member) && !live.metadata.deletionTimestamp;
      const reason =
        whyProtected(member, this.options) ?? (mayHold ? await whyInUse(session, live, () => false) : undefined);
      if (reason) {
        this.leave(member, reason);
        if (member.adopted) await session.client.patch(member, { metadata: { labels: { [PART_OF]: null } } });
        // What is only unsafe for now stays in the record, so that a later deploy tries again.
        member.leftover = true;
        if (!member.keep && !member.adopted) return;
      } else {
        await destroy(session, member.id, live);
        this.deleted(member);
      }
    }
    this.record.members.delete(keyOf(member));
  }
}

/**
 * Dependencies seldom say which operator clears an object's finalizers. So custom resources go first, those of the
 * instance's own CRDs before the rest, each with whatever depends on it. What holds other objects goes last.
 */
function waves(
  members: readonly Member[],
  live: ReadonlyMap<string, KubeObject>,
  dependents: ReadonlyMap<string, readonly string[]>,
): Member[][] {
  const definitions = [...live.values()].filter(definesKind).map(definedBy);
  const defined = new Set(definitions.map(({ group, kind }) => `${kind}.${group}`));
  const contents = members.filter((member) => !isContainer(member));
  const withDependents = (test: (member: Member) => boolean): Set<string> => {
    const nodes = new Set(contents.filter(test).map(({ node }) => node));
    for (const node of nodes) for (const dependent of dependents.get(node) ?? []) nodes.add(dependent);
    return nodes;
  };
  const first = withDependents((member) => defined.has(groupKind(member)));
  const second = withDependents((member) => !isBuiltIn(member.apiVersion));
  const waveOf = (member: Member): number => {
    if (isNamespace(member)) return 5;
    // kro and Crossplane must still be running to clear the finalizers of their definitions.
    if (definesKind(member)) return isBuiltIn(member.apiVersion) ? 4 : 2;
    return first.has(member.node) ? 0 : second.has(member.node) ? 1 : 3;
  };
  return [...groupBy(members, (member) => String(waveOf(member)))]
    .sort(([a], [b]) => Number(a) - Number(b))
    .map(([, wave]) => wave);
}
