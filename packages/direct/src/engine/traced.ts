// Turns what core's evaluator says into the plain data that the engine stores.
import type { KubeObject, Selector } from '@trivet/client';
import { type Composition, type Manifest, metadataOf } from '@trivet/core';
import {
  type BlockedMember,
  checkSupport,
  createEvaluator,
  type Evaluator,
  type Graph,
  HOLDS_MADE_UP,
  hookMembersOf,
  type ResolvedMember,
  type ResourceDeclaration,
  type Target,
  type TraceOptions,
  trace,
  type World,
} from '@trivet/core/backend';
import { foldStringData } from '@trivet/core/kubernetes';
import { readinessFor } from '@trivet/core/readiness';
import { backend } from '../backend.js';
import { withInvitation } from '../decide/sharing.js';
import { failure } from '../errors.js';
import { byName, type Instance } from '../identity.js';
import { definedKind, definesKind } from '../kinds.js';
import type { SpecOptions, VetOptions } from '../options.js';
import { checkReleaseNames } from '../releases/declared.js';
import { withSecrets } from '../secrets.js';
import type { Desired, RecordedMember } from '../state/format.js';
import { checkQuantities } from './check-quantities.js';
import { knownPartOf } from './known-part.js';

export interface Traced {
  readonly graph: Graph;
  /** What will not work on this back end as it was meant. */
  readonly warnings: readonly string[];
  /** The objects whose names are known before anything runs. */
  readonly expected: readonly RecordedMember[];
  /** Those whose names, or whose very existence, only the deploy finds out. */
  readonly unnamed: readonly BlockedMember[];
  /** The kinds that those define, as `groupKind` gives them. */
  readonly definedKinds: ReadonlySet<string>;
  /** The members of the declarations that need nothing from the cluster, so that they are evaluated only once. */
  readonly constant: ReadonlyMap<string, readonly ResolvedMember[]>;
  /** Gives the evaluator that has seen those, now looking at `world`. Unless that says otherwise, all counts as ready. */
  evaluatorFor(world: World): Evaluator;
}

/** Every manifest comes from `members`, so none gets past `vet`. */
function vetted(evaluator: Evaluator, vet: VetOptions['vet']): Evaluator {
  if (!vet) return evaluator;
  return {
    ...evaluator,
    members(declaration) {
      const members = evaluator.members(declaration);
      const objects = declaration.role === 'resource' ? members : members.flatMap(hookMembersOf);
      for (const member of objects) if (member.state === 'resolved') vet(member);
      return members;
    },
  };
}

/** Runs the body, and checks all that can be checked without a cluster. */
export function traceInstance(
  composition: Composition,
  instance: Instance,
  { spec, labels, annotations, secrets, vet }: SpecOptions & VetOptions,
  traceOptions: TraceOptions,
): Traced {
  const graph = withSecrets(
    trace(composition, { ...instance, spec, labels, annotations }, traceOptions),
    spec,
    secrets,
  );
  checkReleaseNames(graph);
  return tracedOf(graph, [...checkSupport(graph, backend), ...(graph.notes ?? [])], vet);
}

/** Evaluates a graph as far as that goes without a cluster. */
export function tracedOf(graph: Graph, warnings: readonly string[] = [], vet?: VetOptions['vet']): Traced {
  // By the time that anything runs, all that it asks about is ready.
  const world: World = {
    observe: () => undefined,
    verdict: () => ({ state: 'ready', reason: 'known after deploy' }),
    ignoreOrder: true,
  };
  const evaluator = vetted(createEvaluator(graph, world), vet);
  const expected: RecordedMember[] = [];
  const unnamed: BlockedMember[] = [];
  const definedKinds = new Set<string>();
  const constant = new Map<string, ResolvedMember[]>();
  for (const [node, declaration] of graph.declarations) {
    const members = evaluator.members(declaration);
    for (const member of members) checkQuantities(member);
    if (declaration.role === 'resource' && definesKind(declaration.type)) {
      for (const manifest of members.flatMap((member) => knownPartOf(member) ?? []))
        definedKinds.add(definedKind(manifest));
    }
    for (const member of members.map(memberFor)) if (member) expected.push(member);
    for (const member of members) if (member.state === 'blocked' && !member.identity) unnamed.push(member);
    if (!graph.dependencies.get(node)?.length && members.every((member) => member.state === 'resolved'))
      constant.set(node, members);
  }
  const evaluatorFor = (next: World): Evaluator => {
    Object.assign(world, next);
    return evaluator;
  };
  return { graph, warnings, expected, definedKinds, unnamed, constant, evaluatorFor };
}

/** What a schema says of a status is not stored: the cluster has that schema too. */
function storedRule(declaration: ResourceDeclaration): RecordedMember['readyWhen'] {
  const { apiVersion, kind, readiness } = metadataOf(declaration);
  if (readiness.custom) return 'custom';
  const bare = { apiVersion, kind };
  const isLoosened = readiness === readinessFor(bare, 'exists') && readiness !== readinessFor(bare);
  return isLoosened ? 'exists' : undefined;
}

function sharingOf(declaration: ResourceDeclaration): RecordedMember['shared'] {
  const { shared } = metadataOf(declaration).options;
  return shared === true || shared === 'if-needed' ? shared : undefined;
}

const isGenerated = (declaration: ResourceDeclaration): true | undefined =>
  declaration.generated ? true : HOLDS_MADE_UP.get(declaration);

/** The record's entry for a resource, once its name is known. */
export function memberFor({ id, declaration, identity }: Target): RecordedMember | undefined {
  if (declaration.role !== 'resource' || !identity) return undefined;
  const { id: node, apiVersion, keep } = metadataOf(declaration);
  const { kind, namespace, name } = identity;
  return {
    id,
    node,
    apiVersion,
    kind,
    namespace,
    name,
    keep: keep || undefined,
    shared: sharingOf(declaration),
    generated: isGenerated(declaration),
    readyWhen: storedRule(declaration),
  };
}

export function desiredFor(member: Target & Pick<ResolvedMember, 'sensitive'>, manifest: object): Desired {
  const declaration = member.declaration as ResourceDeclaration;
  const { keep, options } = metadataOf(declaration);
  return {
    id: member.id,
    node: declaration.id,
    keep: keep || undefined,
    shared: sharingOf(declaration),
    generated: isGenerated(declaration),
    readyWhen: storedRule(declaration),
    replaceable: options.replaceable === true || undefined,
    sensitive: member.sensitive,
    manifest: withInvitation(foldStringData(manifest as Manifest) as KubeObject, sharingOf(declaration)),
  };
}

/** Selects what an external names: one object, or a labelled list. */
export function selectorFor({ id, manifest: { apiVersion, kind, metadata } }: ResolvedMember): Selector {
  const { name, namespace, labels } = metadata;
  if (!labels) return { apiVersion, kind, namespace, fieldSelector: byName(name) };
  const terms = Object.entries(labels).map(([key, value]) => `${key}=${value}`);
  // A comma or a bracket would change what is selected.
  if (!terms.every((term) => /^[\w./-]+=[\w.-]*$/.test(term))) {
    throw failure(
      'invalid-value',
      `These are not valid labels: ${terms.join(' ')}`,
      'Use letters, digits, "-", "_" and ".".',
      { id },
    );
  }
  return { apiVersion, kind, namespace, labelSelector: terms.join(',') };
}
