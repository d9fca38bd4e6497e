import { type Composition, type KindInfo, TrivetError } from '@trivet/core';
import { type Graph, groupKind, jsonSchemaOf, recipeOf, sampleSpecs, trace, traceSample } from '@trivet/core/backend';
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
  const { definition } = recipeOf(composition);
  const namespace = definition.scope === 'Cluster' ? undefined : 'sample';
  const fields = new Set<string>();
  const kinds = new Map<string, Survey['kinds'][number]>();
  const note = (graph: Graph): void => {
    checkGraph(graph, namespace);
    for (const field of statusFields(graph)) fields.add(field);
    for (const declaration of graph.declarations.values()) {
      if (declaration.role === 'extension' || kinds.get(groupKind(declaration.type))?.composed) continue;
      kinds.set(groupKind(declaration.type), { type: declaration.type, composed: declaration.role === 'resource' });
    }
  };
  for (const spec of specs) note(trace(composition, { name: 'sample', namespace, spec }));

  const samples = sampleSpecs(jsonSchemaOf(definition.spec), { mixtures: 32 });
  const failures: unknown[] = [];
  for (const spec of samples) {
    let graph: Graph;
    try {
      graph = traceSample(composition, { name: 'sample', namespace, spec });
    } catch (error) {
      failures.push(error);
      continue;
    }
    note(graph);
  }

  const [failure] = failures;
  if (specs.length === 0 && failures.length === samples.length) {
    if (!(failure instanceof TrivetError)) throw failure;
    const fix = `${failure.fix} If only the made-up spec is at fault, give a real one (-f, or the option specs).`;
    throw new TrivetError(failure.code, failure.problem, { ...failure, fix, cause: failure });
  }
  return { statusFields: fields, kinds: [...kinds.values()] };
}
