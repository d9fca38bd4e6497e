import type { Composition, KindInfo } from '@trivet/core';
import { groupKind } from '@trivet/core/kubernetes';
import { recipeOf, surveyGraphs } from '@trivet/core/tracing';
import { checkGraph, statusFields } from '../refusals.js';

export interface SurveyOptions {
  /**
   * Real specs. The status fields and the kinds of a composition are found by running its body on made-up specs; give
   * one here for a branch that only a particular value takes.
   */
  readonly specs?: readonly unknown[] | undefined;
}

/** What a composition may do for any spec. */
export interface Survey {
  readonly statusFields: ReadonlySet<string>;
  readonly kinds: readonly { readonly type: KindInfo; readonly composed: boolean }[];
}

/** Runs the body on many specs, and throws if Crossplane cannot do what it declares for one of them. */
export function survey(composition: Composition, { specs = [] }: SurveyOptions): Survey {
  const namespace = recipeOf(composition).definition.scope === 'Cluster' ? undefined : 'sample';
  const fields = new Set<string>();
  const kinds = new Map<string, Survey['kinds'][number]>();
  for (const graph of surveyGraphs(composition, specs)) {
    checkGraph(graph, namespace);
    for (const field of statusFields(graph)) fields.add(field);
    for (const declaration of graph.declarations.values()) {
      if (declaration.role === 'extension' || kinds.get(groupKind(declaration.type))?.composed) continue;
      kinds.set(groupKind(declaration.type), { type: declaration.type, composed: declaration.role === 'resource' });
    }
  }
  return { statusFields: fields, kinds: [...kinds.values()] };
}
