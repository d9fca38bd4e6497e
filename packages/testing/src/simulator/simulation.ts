import { type Composition, type Instance, type JsonObject, type Manifest, TrivetError } from '@trivet/core';
import { createEvaluator, describeWait, type Graph, type Member, trace } from '@trivet/core/backend';
import { suggest } from '@trivet/core/data';
import { READY, type Verdict } from '@trivet/core/readiness';
import { healthyStatus } from './made-up.js';
import { liveOf, type Slot, Store } from './store.js';

/** How one resource stands. `absent` is one that a condition leaves out, or that the composition does not have. */
export type ResourceState = Verdict['state'] | 'blocked' | 'absent';

/**
 * An instance of a composition in a made-up cluster, run by the evaluator of the real back ends. Each method changes
 * the cluster or the spec, reconciles, and returns the simulation. The properties are plain data, for any test runner.
 */
export class Simulation<Spec = unknown> {
  /** What has been applied and not pruned, by id. */
  objects: Readonly<Record<string, Manifest>> = {};
  /** What each held-back resource waits for, such as `db.status.host (does not exist yet)`, by id. */
  blocked: Readonly<Record<string, readonly string[]>> = {};
  status: JsonObject = {};
  /** Whether every resource is applied and ready. */
  ready = false;

  readonly #store = new Store();
  readonly #trace: (spec: unknown) => Graph;
  #graph: Graph;
  #members = new Map<string, { member: Member; state: ResourceState }>();

  constructor(composition: Composition, instance: Instance) {
    this.#trace = (spec) => trace(composition, { ...instance, spec });
    this.#graph = this.#trace(instance.spec);
    this.#reconcile();
  }

  stateOf(id: string): ResourceState {
    return this.#members.get(id)?.state ?? 'absent';
  }

  /**
   * Merges `patch` into the live object, as a controller would, and lets the real readiness rule judge the result.
   * For an external, this supplies the object, or the list. For a `step`, pass `{ result }`.
   */
  observe(id: string, patch: object): this {
    const slot = this.#slot(id);
    slot.patches.push(patch);
    slot.verdict = undefined;
    return this.#reconcile();
  }

  /**
   * Declares a resource ready, whatever its rule says, until its manifest changes. Workloads, Jobs, claims and load
   * balancers get a healthy status. `patch` adds whatever else the composition reads.
   */
  markReady(id: string, patch: object = {}): this {
    const slot = this.#slot(id);
    if (slot.applied) slot.patches.push({ status: healthyStatus(liveOf(slot)) });
    slot.patches.push(patch);
    slot.verdict = READY;
    return this.#reconcile();
  }

  /** Declares a resource failed, until its manifest changes. */
  markFailed(id: string, reason = 'failed'): this {
    this.#slot(id).verdict = { state: 'failed', reason };
    return this.#reconcile();
  }

  /** Marks each owned resource ready as it appears, until none is waiting. What has failed stays failed. */
  settle(): this {
    for (;;) {
      const members = [...this.#members.values()];
      const next = members.find(({ member, state }) => state === 'waiting' && member.declaration.role === 'resource');
      if (!next) return this;
      this.markReady(next.member.id);
    }
  }

  /** Replaces the whole spec, as a new deploy does. A changed object gets a new generation. */
  update(spec: Spec): this {
    this.#graph = this.#trace(spec);
    return this.#reconcile();
  }

  #slot(id: string): Slot {
    const { member } = this.#members.get(id) ?? {};
    if (!member || member.state === 'excluded') {
      const fix = member ? 'A condition leaves it out.' : suggest(id, [...this.#members.keys()]);
      throw new TrivetError('unknown-object', 'The composition has no such resource now.', { fix, id });
    }
    const slot = member.declaration.role === 'resource' ? this.#store.find(member) : this.#store.open(member);
    if (slot) return slot;
    const problem = `This does not exist yet: it waits for ${this.blocked[id]?.join(', ')}.`;
    throw new TrivetError('unknown-object', problem, { fix: 'Make that ready first.', id });
  }

  #reconcile(): this {
    const evaluator = createEvaluator(this.#graph, this.#store);
    const members: Member[] = [];
    for (const declaration of this.#graph.declarations.values()) {
      for (const member of evaluator.members(declaration)) {
        members.push(member);
        if (member.state === 'resolved' && declaration.role === 'resource') {
          this.#store.apply(member, member.manifest, declaration.keep);
        }
      }
    }
    this.#store.prune(members);

    const stateOf = (member: Member): ResourceState =>
      member.state === 'resolved' ? evaluator.verdict(member).state : member.state === 'blocked' ? 'blocked' : 'absent';
    this.#members = new Map(members.map((member) => [member.id, { member, state: stateOf(member) }]));
    this.objects = structuredClone(this.#store.objects());
    this.blocked = Object.fromEntries(
      members.flatMap((member) => (member.state === 'blocked' ? [[member.id, member.waits.map(describeWait)]] : [])),
    );
    this.status = evaluator.status();
    this.ready = members.every(
      ({ id, declaration }) => declaration.role === 'external' || /ready|absent/.test(this.stateOf(id)),
    );
    return this;
  }
}

/**
 * Starts a simulation, and runs its first reconcile. The instance is named `test` unless you name it.
 *
 * @example
 * const app = simulate(WebApp, { spec: { image: 'nginx' } });
 * assert.equal(app.stateOf('web'), 'blocked');
 * app.markReady('db', { status: { host: 'db.example.com' } }).settle();
 */
export function simulate<Spec>(
  composition: Composition<Spec>,
  instance: Partial<Instance> & { readonly spec?: NoInfer<Spec> } = {},
): Simulation<Spec> {
  return new Simulation(composition, { ...instance, name: instance.name ?? 'test' });
}
