import type { JsonObject, Manifest } from '@trivet/core';
import {
  type BlockedMember,
  createEvaluator,
  type Evaluator,
  type Graph,
  type ResolvedMember,
  type ResourceDeclaration,
  type Target,
} from '@trivet/core/backend';
import { foldStringData, type Identity } from '@trivet/core/kubernetes';
import { type Verdict, waiting } from '@trivet/core/readiness';
import type { FunctionRequest } from '../protocol.js';
import { checkNamespace } from '../refusals.js';
import { isCurrent, stamp } from './digest.js';
import { Extensions } from './extensions.js';
import { Externals } from './externals.js';
import { firstValues } from './first-values.js';
import type { Existing, Observed } from './hydrate.js';
import type { KeptNames } from './kept-names.js';

/** How one member stands in this reconcile. */
export interface Standing {
  readonly member: ResolvedMember | BlockedMember;
  readonly verdict: Verdict;
  /** For a resource: the object as it is, and, unless it is blocked, as it should be. */
  readonly existing?: Existing | undefined;
  readonly wanted?: Manifest | undefined;
}

const BLOCKED = waiting('is blocked');
const OUTDATED = waiting('has not been updated yet');

const isSame = (a: Identity, b: Identity): boolean =>
  a.name === b.name && a.kind === b.kind && a.namespace === b.namespace && a.group === b.group;

/** Runs core's evaluator over a graph, with a request for its world. */
export class Resolver {
  readonly evaluator: Evaluator;
  readonly externals: Externals;
  readonly extensions: Extensions;
  private readonly verdicts = new Map<string, Verdict>();
  private readonly found = new Map<string, JsonObject | readonly JsonObject[] | undefined>();

  constructor(
    private readonly graph: Graph,
    private readonly observed: Observed,
    request: FunctionRequest,
    private readonly keptNames: KeptNames | undefined,
  ) {
    this.externals = new Externals(request);
    this.extensions = new Extensions(request, observed.byKey);
    this.evaluator = createEvaluator(graph, {
      generate: true,
      observe: (target) =>
        target.declaration.role === 'resource' ? this.existing(target)?.object : this.found.get(target.id),
      verdict: ({ id }) => this.verdicts.get(id),
    });
  }

  /** Every member that the composite waits for, each after those that it depends on. */
  resolve(): Standing[] {
    const standings: Standing[] = [];
    for (const declaration of this.graph.declarations.values()) {
      for (const member of this.evaluator.members(declaration)) {
        if (member.state === 'excluded') continue;
        const standing = declaration.role === 'resource' ? this.resource(member) : this.input(member);
        if (!standing) continue;
        this.verdicts.set(member.id, standing.verdict);
        standings.push(standing);
      }
    }
    return standings;
  }

  /** By identity, not by key, so that a renamed id finds its object and a renamed object is a new one. */
  private existing({ id, identity }: Target): Existing | undefined {
    if (!identity) return undefined;
    // Most objects are under their id, which is far cheaper to look up.
    const likely = this.observed.byKey.get(id);
    if (likely && isSame(likely.identity, identity)) return likely;
    return this.observed.byKey.size === 0 ? undefined : this.observed.find(identity);
  }

  private resource(member: ResolvedMember | BlockedMember): Standing {
    checkNamespace(member.declaration, member.identity?.namespace, this.observed.instance.namespace);
    const existing = this.existing(member);
    if (member.state === 'resolved') {
      const { generated } = member.declaration as ResourceDeclaration;
      const { uid } = this.observed;
      if (generated && uid) firstValues.keep(uid, member.manifest, generated.keys, existing !== undefined);
      const wanted = this.prepare(member.manifest, member);
      const verdict = !existing || isCurrent(existing.object, wanted) ? this.evaluator.verdict(member) : OUTDATED;
      return { member, existing, wanted, verdict };
    }
    // What waits only for its turn, and would not change, is as ready as it looks.
    const preview = member.unknown.length === 0 && (member.preview as Manifest);
    const isUnchanged = existing && preview && isCurrent(existing.object, this.prepare(preview, member));
    return { member, existing, verdict: isUnchanged ? this.evaluator.verdict(member) : BLOCKED };
  }

  private input(member: ResolvedMember | BlockedMember): Standing | undefined {
    const { declaration, id } = member;
    if (member.state === 'blocked') {
      return declaration.role === 'external' || this.extensions.block(member)
        ? { member, verdict: BLOCKED }
        : undefined;
    }
    if (declaration.role === 'extension') {
      const result = this.extensions.run(member);
      if (declaration.secret) this.evaluator.conceal(result);
      this.found.set(id, { result } as JsonObject);
      return undefined;
    }
    const objects = this.externals.require(member);
    if (!objects) return { member, verdict: waiting('has not been fetched yet') };
    this.found.set(id, member.identity ? objects[0] : objects);
    return { member, verdict: this.evaluator.verdict(member) };
  }

  /** The manifest as it is sent. */
  private prepare(manifest: Manifest, { identity }: Target): Manifest {
    if ('status' in manifest) delete manifest.status;
    this.keptNames?.mark(manifest, identity);
    return stamp(manifest.stringData ? foldStringData(manifest) : manifest);
  }
}
