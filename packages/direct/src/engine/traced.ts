// Turns what core's evaluator says into the plain data that the engine stores.
import type { KubeObject, Selector } from '@trivet/client';
import type { Composition, Manifest } from '@trivet/core';
import {
  createEvaluator,
  foldStringData,
  type Graph,
  type ResolvedMember,
  type ResourceDeclaration,
  readinessFor,
  requireBackend,
  type Target,
  trace,
} from '@trivet/core/backend';
import { failure } from '../errors.js';
import { type Instance, plainRef } from '../identity.js';
import type { SpecOptions } from '../options.js';
import type { Member } from '../state/format.js';
import type { Resolved } from '../state/revisions.js';

export interface Traced {
  readonly graph: Graph;
  /** The objects whose names are known before anything runs. */
  readonly expected: readonly Member[];
}

/** Runs the body, and checks all that can be checked without a cluster. */
export function traceInstance(
  composition: Composition,
  instance: Instance,
  { spec, labels, annotations }: SpecOptions,
): Traced {
  const graph = trace(composition, { ...instance, spec, labels, annotations });
  requireBackend(graph, 'direct');
  // By the time that anything runs, all that it asks about is ready.
  const offline = createEvaluator(graph, {
    observe: () => undefined,
    verdict: () => ({ state: 'ready', reason: 'ready' }),
    ignoreOrder: true,
  });
  const expected = [...graph.declarations.values()].flatMap((declaration) =>
    offline.members(declaration).flatMap((member) => memberFor(member) ?? []),
  );
  return { graph, expected };
}

function traits({ id, declaration }: Target): Pick<Member, 'id' | 'node' | 'keep' | 'readyWhen'> {
  const { type, readiness, keep } = declaration as ResourceDeclaration;
  const bare = { apiVersion: type.apiVersion, kind: type.kind };
  const readyWhen =
    readiness === readinessFor(bare) ? undefined : readiness === readinessFor(bare, 'exists') ? 'exists' : 'custom';
  return { id, node: declaration.id, keep: keep || undefined, readyWhen };
}

/** The record's entry for a resource, once its name is known. */
export function memberFor(target: Target): Member | undefined {
  const { declaration, identity } = target;
  if (declaration.role !== 'resource' || !identity) return undefined;
  return { ...traits(target), ...plainRef({ ...identity, apiVersion: declaration.type.apiVersion }) };
}

export function resolvedFor(member: Target & Pick<ResolvedMember, 'sensitive'>, manifest: object): Resolved {
  const replaceable = (member.declaration as ResourceDeclaration).options.replaceable === true || undefined;
  return {
    ...traits(member),
    replaceable,
    sensitive: member.sensitive,
    manifest: foldStringData(manifest as Manifest) as KubeObject,
  };
}

/** Selects what an external names: one object, or a labelled list. */
export function selectorFor({ id, manifest: { apiVersion, kind, metadata } }: ResolvedMember): Selector {
  const { name, namespace, labels } = metadata;
  if (!labels)
    return { apiVersion, kind, namespace, fieldSelector: `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}` };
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
