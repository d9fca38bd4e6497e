import { dataTest, type Expr, literal, type Run, record, TrivetError } from '@trivet/tracking';
import { usersKeys } from '../bookkeeping.js';
import { nameProblem, namespaceProblem } from '../kinds/names.js';
import { sourcesIn, sourcesOf } from '../link/edges.js';
import { link } from '../link/link.js';
import type { ScopeLookup } from '../link/placement.js';
import type { Renamer } from '../link/rename.js';
import type { Declaration, Graph, Instance, SelfExprs } from '../model.js';
import { type Composition, type Recipe, recipeOf } from '../recipe.js';
import { parseSpec } from '../schema/spec.js';
import { secretsOfRun } from '../secrets/traced.js';
import { runBody } from './body.js';
import type { Inquirer } from './inquiry.js';
import { lazySites } from './lazy-sites.js';
import { checkSelfReads } from './misread-self.js';
import { Recorder, replay } from './replay.js';
import { Tracer } from './tracer.js';

const textMap = (map: Readonly<Record<string, string>> = {}): Expr =>
  record(usersKeys(map).map((key) => [key, literal(map[key])]));

function selfOf({ definition }: Recipe, instance: Instance): SelfExprs {
  const { name, namespace = 'default', labels, annotations, uid } = instance;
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
    uid: uid === undefined ? undefined : literal(uid),
  };
}

export interface TraceOptions {
  /** Stops a body at the declaration that passes this number. */
  readonly mostDeclarations?: number | undefined;
  /** Gives resources the names that their objects already have. */
  readonly renamer?: Renamer | undefined;
  /** Is asked about each kind whose scope nothing else tells. */
  readonly isNamespaced?: ScopeLookup | undefined;
  /** Lets a chart ask the cluster. */
  readonly inquirer?: Inquirer | undefined;
}

/** Runs a composition's body on a real spec, checks it for misuse, and returns its graph. */
export function trace(composition: Composition, instance: Instance, options: TraceOptions = {}): Graph {
  const recipe = recipeOf(composition);
  return traceWith(recipe, instance, parseSpec(recipe.definition, instance.spec), options);
}

type Filter = (written: Declaration) => boolean;

/**
 * Like `trace` for one of `sampleSpecs`, which is not validated: a made-up string rarely fits a pattern.
 * With `isWanted`, the graph has only those declarations, and what they and the status refer to.
 */
export const traceSample = (composition: Composition, instance: Instance, isWanted?: Filter): Graph =>
  traceWith(recipeOf(composition), instance, instance.spec, { isWanted });

function select(all: ReadonlyMap<string, Declaration>, status: Expr, isWanted: Filter): Map<string, Declaration> {
  const declarations = [...all.values()];
  const ids = new Set([...declarations.filter(isWanted).map(({ id }) => id), ...sourcesIn([status])]);
  for (const id of ids) {
    const declaration = all.get(id);
    if (declaration) for (const source of [...sourcesOf(declaration), ...sourcesIn(declaration.steps)]) ids.add(source);
  }
  return new Map(declarations.filter(({ id }) => ids.has(id)).map((each) => [each.id, each]));
}

function traceWith(
  recipe: Recipe,
  instance: Instance,
  spec: unknown,
  options: TraceOptions & { isWanted?: Filter },
): Graph {
  const { isWanted, mostDeclarations, renamer, isNamespaced, inquirer } = options;
  const self = selfOf(recipe, instance);
  const isData = dataTest(JSON.stringify(instance));
  const run = (tracer: Tracer, siteAt: Run['siteAt']): Expr => {
    tracer.mostDeclarations = mostDeclarations;
    tracer.inquirer = inquirer;
    tracer.run.isData = isData;
    tracer.run.siteAt = siteAt;
    return runBody(recipe, tracer, structuredClone(spec));
  };

  const first = new Recorder(self);
  const sites = lazySites((siteAt) => run(new Tracer(self), siteAt));
  const status = run(first, sites);
  checkSelfReads(first, (tracer) => run(tracer, undefined));
  const declarations = isWanted ? select(first.declarations, status, isWanted) : first.declarations;
  const assumptions = isWanted ? [] : first.assumptions;
  const graph = link(recipe, { self, declarations, renamer, isNamespaced, assumptions }, status);
  replay(recipe, first, spec);
  return { ...graph, secrets: secretsOfRun(first), notes: [...first.notes] };
}
