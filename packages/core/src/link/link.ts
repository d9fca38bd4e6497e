import { CycleError, order } from '@trivet/graph';
import { ABSENT, describe, type Expr, formatPath, isAbsent, TrivetError } from '@trivet/tracking';
import type { Recipe } from '../compose.js';
import type { Declaration, Edge, Graph } from '../model.js';
import { misfits } from '../schema/fit.js';
import { jsonSchemaOf } from '../schema/standard.js';
import { fieldAt } from '../trace/templates.js';
import type { Tracer } from '../trace/tracer.js';
import { referencesOf } from './edges.js';
import { definitionsIn, place, prerequisitesAmong } from './placement.js';
import { Resolver } from './resolve.js';
import { taintIn } from './taint.js';

const SERVER_SET = ['uid', 'resourceVersion', 'managedFields', 'generateName'];

function checkManifest(declaration: Declaration): void {
  if (declaration.role !== 'resource') return;
  const { id, site, type, template } = declaration;
  const problems = misfits(template, type.schema?.());
  for (const key of SERVER_SET) {
    if (!isAbsent(fieldAt(template, ['metadata', key]))) problems.push(`metadata.${key} cannot be declared.`);
  }
  if (problems.length === 0) return;
  const fix = type.schema ? 'Correct it. For a field that the types lack, use resource(id, manifest).' : 'Take it out.';
  throw new TrivetError('invalid-manifest', `This is not a valid ${type.kind}:\n  ${problems.join('\n  ')}`, {
    fix,
    id,
    site,
  });
}

function checkStatus(status: Expr, { definition, site }: Recipe, isSecret: (expr: Expr) => boolean): void {
  const refusal = (problem: string, fix: string): TrivetError =>
    new TrivetError('invalid-status', problem, { fix, site });
  if (isAbsent(status)) return;
  if (status.kind !== 'object') {
    throw refusal(
      `The body returned ${describe(status)}, and the status must be an object.`,
      'Return { name: value, … }, or nothing.',
    );
  }
  for (const [key, value] of status.fields) {
    if (typeof key !== 'string')
      throw refusal('The names of status fields must be known while the body runs.', 'Nest the map in a field.');
    if (key === 'state' || key === 'conditions')
      throw refusal(`The status field "${key}" is reserved for controllers.`, 'Rename it.');
    if (isSecret(value)) {
      const problem = `The status field "${key}" is computed from a Secret's values, and a status is no secret.`;
      throw new TrivetError('secret-in-status', problem, { fix: "Return the Secret's name instead.", site });
    }
  }
  const problems = definition.status ? misfits(status, jsonSchemaOf(definition.status), ['status']) : [];
  if (problems.length > 0) throw refusal(problems.join('\n'), 'Correct the status, or its schema.');
}

function cycleRefusal(path: readonly string[], graph: Pick<Graph, 'declarations' | 'edges'>): TrivetError {
  const steps = path.slice(0, -1).map((id, index) => {
    const edge = graph.edges.get(id)?.find(({ source, cause }) => source === path[index + 1] && cause !== 'declared');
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

/** Turns what a body declared into a checked graph. `mayBeAbsent` tells of symbolic values that may be undefined. */
export function link(
  recipe: Recipe,
  traced: Pick<Tracer, 'declarations' | 'self'>,
  returned: Expr,
  mayBeAbsent: (expr: Expr) => boolean = () => false,
): Graph {
  const crds = definitionsIn(traced.declarations.values());
  const placed = new Map([...traced.declarations].map(([id, each]) => [id, place(each, traced.self.namespace, crds)]));
  const resolver = new Resolver(placed, mayBeAbsent);
  const resolved = [...placed.values()].map((each) => resolver.declaration(each));
  const prerequisitesOf = prerequisitesAmong(resolved);

  const declarations = new Map<string, Declaration>();
  const dependencies = new Map<string, string[]>();
  const edges = new Map<string, Edge[]>();
  for (const declaration of resolved) {
    checkManifest(declaration);
    const { id } = declaration;
    const ordering = [
      ...declaration.dependsOn.map((source): Edge => ({ source, cause: 'dependsOn', path: [], field: [] })),
      ...prerequisitesOf(declaration),
    ];
    const waits = [...referencesOf(declaration), ...ordering];
    const sources = new Set(waits.map(({ source }) => source));
    const written = placed.get(id) ?? declaration;
    const isAsWritten = written.template === declaration.template && written.frames.length === 0;
    const soft = (isAsWritten ? [] : referencesOf(written)).filter(
      ({ source }) => source !== id && !sources.has(source),
    );
    declarations.set(id, { ...declaration, dependsOn: [...new Set(ordering.map(({ source }) => source))] });
    dependencies.set(id, [...sources]);
    edges.set(id, [...waits, ...soft.map((edge): Edge => ({ ...edge, cause: 'declared' }))]);
  }

  let sorted: Map<string, Declaration>;
  try {
    sorted = new Map(order(dependencies).map((id) => [id, declarations.get(id) as Declaration]));
  } catch (error) {
    throw error instanceof CycleError ? cycleRefusal(error.path, { declarations, edges }) : error;
  }

  // An arrow function's body may be a declaration, whose handle nobody meant as the status.
  const isStatus = returned.kind !== 'group' || returned.value.kind === 'object';
  const isHandle = returned.kind === 'read' && returned.path.length === 0;
  const status = isStatus && !isHandle ? resolver.status(returned, recipe.site) : ABSENT;
  checkStatus(status, recipe, taintIn(sorted));
  return { definition: recipe.definition, declarations: sorted, dependencies, edges, status, site: recipe.site };
}
