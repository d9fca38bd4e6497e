// Kubernetes needs an order that no dependency states: a Role before its binding, a ConfigMap before the pods that read
// it. The table of kinds says which. As edges of the graph these could deadlock what deploys without them, in ways that
// no check for cycles sees: a ConfigMap may read a claim, which binds only once the pod that mounts both is scheduled.
//
// So an object follows only what is being written right now, and that lets go as soon as it has to wait for anything
// itself. Only a prerequisite without which the object cannot work at all is waited for until its turn comes.
import { setImmediate } from 'node:timers/promises';
import { type KubeObject, type ObjectRef, refOf } from '@trivet/client';
import { groupKind, type Prerequisite, prerequisitesOf } from '@trivet/core/kubernetes';
import { describe, keyOf, plainRef } from '../identity.js';
import type { Session } from '../session.js';
import type { InstanceRecord, RecordedMember } from '../state/format.js';
import { Gates } from './gates.js';

/** An object that this deploy has yet to deal with. */
interface Due {
  readonly member: RecordedMember;
  readonly exists: boolean;
  readonly waiting: (() => void)[];
}

/** One object's place in the order, from when its manifest is known until it is written. */
export interface Turn {
  /** Lets those that follow it go ahead. */
  readonly stepAside: () => void;
  /** Resolves once its own prerequisites are there. */
  readonly come: () => Promise<void>;
}

/** The gate of one object is called by its identity. */
function gateOf({ kind, namespace, name }: Omit<Prerequisite, 'isRequired'>): string {
  if (name !== undefined) return `${kind}/${namespace ?? ''}/${name}`;
  return namespace === undefined ? kind : `${kind}/${namespace}`;
}

export class WriteOrder {
  readonly #gates = new Gates();
  /** By identity. */
  readonly #due = new Map<string, Due>();
  readonly #dueByNode = new Map<string, ObjectRef[]>();
  readonly #kinds = new Set<string>();
  /** The waits beyond the graph's that are under way, as pairs of nodes. */
  readonly #waits = new Set<{ readonly node: string; readonly on: string }>();

  constructor(
    private readonly session: Session,
    private readonly graph: InstanceRecord['graph'],
  ) {
    session.signal.addEventListener('abort', () => {
      for (const { member } of this.#due.values()) this.settle(member);
    });
  }

  /** Notes an object that the deploy will come to. */
  expect(member: RecordedMember, exists: boolean): void {
    this.#due.set(keyOf(member), { member, exists, waiting: [] });
    this.#kinds.add(groupKind(member));
    const ofNode = this.#dueByNode.get(member.node) ?? [];
    ofNode.push(member);
    this.#dueByNode.set(member.node, ofNode);
  }

  /** Notes that an object has been written, or needs no write. */
  settle(object: ObjectRef): void {
    const key = keyOf(object);
    for (const wake of this.#due.get(key)?.waiting ?? []) wake();
    this.#due.delete(key);
  }

  /** Notes that a node is done. What was expected of it and has not come, under a condition that failed, never will. */
  finish(node: string): void {
    for (const object of this.#dueByNode.get(node) ?? []) this.settle(object);
  }

  /** The objects that are still to be written, and that `member` can wait for without their waiting for it. */
  awaitable(member: RecordedMember, isWanted: (other: RecordedMember) => boolean): RecordedMember[] {
    const wanted = [...this.#due.values()].map((due) => due.member).filter(isWanted);
    return wanted.filter((other) => !this.#waitsFor(other.node, member.node));
  }

  /** Waits until `other` has been written, unless that has meanwhile begun to wait for `member`. */
  async waitFor(member: RecordedMember, other: RecordedMember): Promise<void> {
    const due = this.#due.get(keyOf(other));
    if (!due || this.#waitsFor(other.node, member.node)) return;
    const wait = { node: member.node, on: other.node };
    const reason = `waits for ${describe(other)}`;
    this.session.signal.throwIfAborted();
    this.session.emit({
      type: 'waiting',
      id: member.id,
      object: plainRef(member),
      cause: 'turn',
      on: [other.id],
      reason,
    });
    this.#waits.add(wait);
    if (!this.session.signal.aborted) await new Promise<void>((wake) => due.waiting.push(wake));
    this.#waits.delete(wait);
    this.session.signal.throwIfAborted();
  }

  /** Puts an object that is about to be written in line. The caller must step aside in the end, whatever happens. */
  enter(member: RecordedMember, manifest: KubeObject): Turn {
    const { namespace, name } = refOf(manifest);
    const kind = groupKind(manifest);
    const stepAside = this.#gates.hold([
      gateOf({ kind, namespace, name }),
      gateOf({ kind, namespace, name: undefined }),
      kind,
    ]);
    const prerequisites = prerequisitesOf(manifest).filter((each) => this.#kinds.has(each.kind));
    return { stepAside, come: () => this.#follow(member, prerequisites, stepAside) };
  }

  async #follow(member: RecordedMember, prerequisites: readonly Prerequisite[], stepAside: () => void): Promise<void> {
    if (prerequisites.length === 0) return;
    // All that can start without a further answer from the server gets in line first.
    await setImmediate();
    for (const prerequisite of prerequisites) await this.#gates.pass(gateOf(prerequisite));

    for (const prerequisite of prerequisites.filter(({ isRequired }) => isRequired)) {
      const due = this.#due.get(gateOf(prerequisite));
      if (!due || due.exists || this.#waitsFor(due.member.node, member.node)) continue;
      stepAside();
      await this.waitFor(member, due.member);
    }
  }

  /** Whether `node` cannot go on before `target` does. */
  #waitsFor(node: string, target: string): boolean {
    const reached = new Set([node]);
    for (const each of reached) {
      for (const dependency of this.graph.get(each) ?? []) reached.add(dependency);
      for (const wait of this.#waits) if (wait.node === each) reached.add(wait.on);
    }
    return reached.has(target);
  }
}
