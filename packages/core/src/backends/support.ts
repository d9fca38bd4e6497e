// Holds a graph against what a back end says that it can honour.
import { type Expr, formatPath, type Path, TrivetError } from '@trivet/tracking';
import { groupOf } from '../identity.js';
import { isBuiltIn } from '../kinds/built-in.js';
import { storedMetadata } from '../metadata.js';
import type { Declaration, Graph } from '../model.js';
import { asksForProtection } from '../protect.js';
import type { Composition } from '../recipe.js';
import { stageOf } from '../release.js';
import { fieldAt, metadataField } from '../templates.js';
import { surveyGraphs } from '../trace/survey.js';
import type { Backend, CheckOptions } from './backend.js';

export type Support = Pick<Backend, 'name' | 'honours'>;

function refuseUnsupported(declaration: Declaration, { name, honours }: Support): void {
  const { id, site } = declaration;
  if (declaration.role === 'extension' && declaration.backend !== name) {
    const release = stageOf(declaration)?.release;
    if (release) {
      const { code, problem, fix } = release.refusal;
      throw new TrivetError(code, problem, { fix, id: release.id, site });
    }
    const fix = `Take it out, or deploy with the ${declaration.backend} back end.`;
    throw new TrivetError('unsupported', `${declaration.feature} does not work on ${name}.`, { fix, id, site });
  }
  if (
    declaration.role === 'resource' &&
    (storedMetadata(declaration) ?? declaration).keep &&
    !honours.includes('keep')
  ) {
    const fix = 'Take keep out, create the object separately and read it as an external, or deploy directly.';
    throw new TrivetError('unsupported', `${name} cannot honour keep: it deletes what it made.`, { fix, id, site });
  }
  if (declaration.role === 'resource' && declaration.options.shared === true && !honours.includes('shared')) {
    const problem = `${name} cannot honour shared: each object has one owner there.`;
    const fix = 'Create the object separately and read it as an external, or deploy directly.';
    throw new TrivetError('unsupported', problem, { fix, id, site });
  }
  if (asksForProtection(declaration) && !honours.includes('protect')) {
    const problem = `${name} cannot honour protect: it deletes whatever leaves a composition.`;
    const fix = 'Take protect out, create the object separately and read it as an external, or use another back end.';
    throw new TrivetError('unsupported', problem, { fix, id, site });
  }
}

/** The path of a `matchControllerRef` in `expr` that may be on. */
function findControllerSelector(expr: Expr, path: Path): Path | undefined {
  if (path.at(-1) === 'matchControllerRef') return expr.kind === 'literal' && !expr.value ? undefined : path;
  if (expr.kind === 'conditional')
    return findControllerSelector(expr.yes, path) ?? findControllerSelector(expr.no, path);
  if (expr.kind !== 'array' && expr.kind !== 'object') return undefined;
  for (const [key, value] of expr.kind === 'array' ? expr.items.entries() : expr.fields) {
    const found = typeof key === 'object' ? undefined : findControllerSelector(value, [...path, key]);
    if (found) return found;
  }
  return undefined;
}

function warnOfControllerSelector(declaration: Declaration, { name, honours }: Support): string | undefined {
  if (honours.includes('controllerRef') || declaration.role !== 'resource') return undefined;
  const { id, site, type, template } = declaration;
  // The selectors in a Composition belong to the objects that it will make.
  if (isBuiltIn(type.apiVersion) || groupOf(type.apiVersion) === 'apiextensions.crossplane.io') return undefined;
  // The body may have given the object a controller itself.
  if (metadataField(template, 'ownerReferences').kind !== 'literal') return undefined;

  const path = findControllerSelector(fieldAt(template, ['spec']), ['spec']);
  if (!path) return undefined;
  const problem = `${formatPath(path)} can never match on ${name}, where objects have no controller.`;
  const fix = "Refer to the other resource by its handle's metadata.name, or select it by matchLabels.";
  return new TrivetError('unsupported', problem, { fix, id, site }).message;
}

/** Refuses what only another back end can honour, and gives warnings of what will not work as it was meant. */
export function checkSupport(graph: Pick<Graph, 'declarations'>, backend: Support): string[] {
  const warnings: string[] = [];
  for (const declaration of graph.declarations.values()) {
    refuseUnsupported(declaration, backend);
    const warning = warnOfControllerSelector(declaration, backend);
    if (warning) warnings.push(warning);
  }
  return warnings;
}

/** Runs a body on made-up specs and on those given, and does `checkSupport` for each graph. */
export function survey(
  composition: Composition,
  backend: Support,
  { specs }: CheckOptions = {},
): { graphs: Graph[]; warnings: string[] } {
  const graphs = [...surveyGraphs(composition, specs, { hasUid: backend.honours.includes('uid') })];
  const warnings = new Set(graphs.flatMap((graph) => checkSupport(graph, backend)));
  return { graphs, warnings: [...warnings] };
}

/** @deprecated Use `checkSupport`, which takes the `Backend` itself. This knows by its name which one honours `keep`. */
export function requireBackend(graph: Pick<Graph, 'declarations'>, backend: string): void {
  checkSupport(graph, { name: backend, honours: backend === 'direct' ? ['keep'] : [] });
}
