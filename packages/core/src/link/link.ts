import { CycleError, order } from '@trivet/graph';
import { ABSENT, describe, type Expr, formatPath, TrivetError } from '@trivet/tracking';
import { linkedFrom, storeMetadata } from '../metadata.js';
import type { Assumption, Declaration, Edge, Graph, SelfExprs } from '../model.js';
import type { Recipe } from '../recipe.js';
import { checkAssumptions } from './assumptions.js';
import { checkManifest, checkStatus } from './checks.js';
import { lazyEdges, sourcesOf } from './edges.js';
import { definitionsIn, place, prerequisitesAmong, type ScopeLookup } from './placement.js';
import { type Renamer, rename } from './rename.js';
import { Resolver } from './resolve.js';
import { taintIn } from './taint.js';

function cycleRefusal(path: readonly string[], graph: Pick<Graph, 'declarations' | 'edgesOf'>): TrivetError {
  const steps = path.slice(0, -1).map((id, index) => {
    const edge = graph.edgesOf(id).find(({ source, cause }) => source === path[index + 1] && cause !== 'declared');
    const reader = formatPath([id, ...(edge?.field ?? [])]);
    return `  ${reader} ${edge?.cause === 'read' ? `reads ${describe({ kind: 'read', ...edge })}` : `waits for ${edge?.source}`}`;
  });
  const [id = ''] = path;
  return new TrivetError('cycle', `Dependency cycle: ${path.join(' -> ')}\n${steps.join('\n')}`, {
    fix: 'Remove one of these, or read a value that the composition declares itself, such as a name.',
    id,
    site: graph.declarations.get(id)?.site,
  });
}

/** The declarations, each after those that it depends on. */
function inOrder(graph: Pick<Graph, 'declarations' | 'dependencies' | 'edgesOf'>): Graph['declarations'] {
  const { declarations, dependencies } = graph;
  try {
    const [given, sorted] = [[...declarations.keys()], order(dependencies)];
    if (sorted.every((id, index) => id === given[index])) return declarations;
    return new Map(sorted.map((id) => [id, declarations.get(id) as Declaration]));
  } catch (error) {
    throw error instanceof CycleError ? cycleRefusal(error.path, graph) : error;
  }
}

function withPrerequisites(declaration: Declaration, prerequisites: readonly Edge[]): Declaration {
  if (prerequisites.length === 0) return declaration;
  const dependsOn = new Set([...declaration.dependsOn, ...prerequisites.map(({ source }) => source)]);
  return { ...declaration, dependsOn: [...dependsOn] };
}

/** What a run of a body leaves. */
interface Traced {
  readonly declarations: ReadonlyMap<string, Declaration>;
  readonly self: SelfExprs;
  readonly renamer?: Renamer | undefined;
  readonly isNamespaced?: ScopeLookup | undefined;
  readonly assumptions?: readonly Assumption[] | undefined;
}

interface Linked extends Pick<Graph, 'declarations' | 'dependencies' | 'edgesOf'> {
  readonly resolver: Resolver;
}

/** Gives each declaration its namespace, the declared values that it reads, and what it waits for. */
export function linkDeclarations(traced: Traced, mayBeAbsent: (expr: Expr) => boolean = () => false): Linked {
  const crds = definitionsIn([...traced.declarations.values()]);
  const placed = new Map<string, Declaration>();
  for (const [id, each] of traced.declarations) {
    const declaration = place(each, traced.self.namespace, crds, traced.isNamespaced);
    placed.set(id, traced.renamer ? rename(declaration, traced.renamer) : declaration);
  }

  const resolver = new Resolver(placed, mayBeAbsent);
  const resolved = [...placed.values()].map((each) => resolver.declaration(each));
  const prerequisitesOf = prerequisitesAmong(resolved);

  const declarations = new Map<string, Declaration>();
  const dependencies = new Map<string, readonly string[]>();
  for (const each of resolved) {
    const declaration = withPrerequisites(each, prerequisitesOf(each));
    declarations.set(each.id, declaration);
    dependencies.set(each.id, sourcesOf(declaration));
  }
  return { declarations, dependencies, edgesOf: lazyEdges(placed, declarations, prerequisitesOf), resolver };
}

/**
 * Turns what a body declared into a checked graph, and stores its metadata. `mayBeAbsent` tells of symbolic values that
 * may be undefined.
 */
export function link(recipe: Recipe, traced: Traced, returned: Expr, mayBeAbsent?: (expr: Expr) => boolean): Graph {
  const linked = linkDeclarations(traced, mayBeAbsent);
  const { dependencies, edgesOf, resolver } = linked;
  checkAssumptions(traced.assumptions ?? [], resolver);
  for (const [id, declaration] of linked.declarations) {
    checkManifest(declaration);
    storeMetadata(declaration, dependencies.get(id) ?? []);
  }
  linkedFrom.set(traced.declarations, linked.declarations);
  const declarations = inOrder(linked);

  // An arrow function's body may be a declaration, whose handle nobody meant as the status.
  const isStatus = returned.kind !== 'group' || returned.value.kind === 'object';
  const isHandle = returned.kind === 'read' && returned.path.length === 0;
  const status = isStatus && !isHandle ? resolver.status(returned, recipe.site) : ABSENT;
  const isSecret = taintIn(declarations);
  checkStatus(status, recipe, isSecret);
  return { definition: recipe.definition, declarations, dependencies, edgesOf, status, isSecret, site: recipe.site };
}
