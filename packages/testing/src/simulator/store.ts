import { isDeepStrictEqual } from 'node:util';
import type { JsonObject, Manifest } from '@trivet/core';
import type { Member, Target, World } from '@trivet/core/backend';
import { mergePatch } from '@trivet/core/data';
import { identityKey, isProtected } from '@trivet/core/kubernetes';
import type { Verdict } from '@trivet/core/readiness';
import { stored } from './made-up.js';

/** One object that exists, or what a test supplied for an external. */
export interface Slot {
  id: string;
  /** What was last applied. An external has none. */
  applied?: Manifest;
  keep?: boolean;
  readonly serial: number;
  generation: number;
  /** The merge patches that the test has made since. */
  readonly patches: unknown[];
  /** Overrules the readiness table, until the object changes. */
  verdict?: Verdict | undefined;
}

/** An owned object is found by its name, as in a cluster, so that it outlives a change of id. */
const keyOf = ({ id, declaration, identity }: Target): string =>
  declaration.role === 'resource' && identity ? identityKey(identity) : `id ${id}`;

export function liveOf({ applied, serial, generation, patches }: Slot): JsonObject {
  return patches.reduce(mergePatch, applied ? stored(applied, serial, generation) : {}) as JsonObject;
}

/** The made-up cluster. */
export class Store implements World {
  readonly generate = true;
  readonly #slots = new Map<string, Slot>();
  #count = 0;

  observe(target: Target): JsonObject | undefined {
    const slot = this.find(target);
    return slot && liveOf(slot);
  }

  verdict(target: Target): Verdict | undefined {
    return this.find(target)?.verdict;
  }

  find(target: Target): Slot | undefined {
    return this.#slots.get(keyOf(target));
  }

  open(target: Target): Slot {
    const slot = this.find(target) ?? { id: target.id, serial: ++this.#count, generation: 0, patches: [] };
    this.#slots.set(keyOf(target), slot);
    return slot;
  }

  apply(target: Target, applied: Manifest, keep: boolean): void {
    const slot = Object.assign(this.open(target), { id: target.id, keep });
    if (isDeepStrictEqual(slot.applied, applied)) return;
    Object.assign(slot, { applied, generation: slot.generation + 1, verdict: undefined });
  }

  /** Removes what the composition no longer has. What is blocked or kept stays. */
  prune(members: readonly Member[]): void {
    const wanted = new Set(members.filter(({ state }) => state !== 'excluded').map(keyOf));
    const held = members.filter((member) => member.state === 'blocked');
    for (const [key, { id, applied, keep }] of this.#slots) {
      const stays = keep || isProtected(applied);
      if (applied && !stays && !wanted.has(key) && !held.some(({ covers }) => covers(id))) this.#slots.delete(key);
    }
  }

  /** The applied manifests by id. */
  objects(): Record<string, Manifest> {
    return Object.fromEntries([...this.#slots.values()].flatMap(({ id, applied }) => (applied ? [[id, applied]] : [])));
  }
}
