import { type Expr, literal, type Run, record, TrivetError } from '@trivet/tracking';
import { usersOwn } from '../bookkeeping.js';
import { type Composition, type Recipe, recipeOf } from '../compose.js';
import { link } from '../link/link.js';
import type { Graph, Instance } from '../model.js';
import { nameProblem, namespaceProblem } from '../names.js';
import { parseSpec } from '../schema/spec.js';
import { runBody } from './body.js';
import { lazySites } from './lazy-sites.js';
import { Recorder, replay } from './replay.js';
import { type SelfExprs, Tracer } from './tracer.js';

const textMap = (map: Readonly<Record<string, string>> = {}): Expr =>
  record(Object.entries(usersOwn(map)).map(([key, value]) => [key, literal(value)]));

function selfOf({ definition }: Recipe, { name, namespace = 'default', labels, annotations }: Instance): SelfExprs {
  const isNamespaced = definition.scope !== 'Cluster';
  const badName = nameProblem(name);
  const badNamespace = isNamespaced && namespaceProblem(namespace);
  if (badName || badNamespace) {
    const problem = badName ? `The instance's name ${badName}.` : `The namespace ${badNamespace}.`;
    throw new TrivetError('invalid-name', problem, { fix: 'Choose another.', source: undefined });
  }
  return {
    name: literal(name),
    namespace: literal(isNamespaced ? namespace : undefined),
    labels: textMap(labels),
    annotations: textMap(annotations),
  };
}

/** Runs a composition's body on a real spec, checks it for misuse, and returns its graph. */
export function trace(composition: Composition, instance: Instance): Graph {
  const recipe = recipeOf(composition);
  return traceWith(recipe, instance, parseSpec(recipe.definition, instance.spec));
}

/** Like `trace` for one of `sampleSpecs`, which is not validated: a made-up string rarely fits a pattern. */
export const traceSample = (composition: Composition, instance: Instance): Graph =>
  traceWith(recipeOf(composition), instance, instance.spec);

function traceWith(recipe: Recipe, instance: Instance, spec: unknown): Graph {
  const self = selfOf(recipe, instance);
  const given = JSON.stringify(instance);
  const isData = (text: string): boolean => given.includes(JSON.stringify(text).slice(1, -1));
  const run = (tracer: Tracer, siteAt: Run['siteAt']): Expr => {
    Object.assign(tracer.run, { isData, siteAt });
    return runBody(recipe, tracer, structuredClone(spec));
  };

  const first = new Recorder(self);
  const sites = lazySites((siteAt) => run(new Tracer(self), siteAt));
  const graph = link(recipe, first, run(first, sites));
  replay(recipe, first, spec);
  return graph;
}
