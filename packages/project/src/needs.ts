import { suggest } from '@trivet/core/data';
import { CycleError, type Dependencies, order } from '@trivet/graph';
import { idOf } from './id.js';
import type { Project, ProjectInstance } from './project.js';
import { invalidProject } from './shape.js';

function spellingsOf(instance: ProjectInstance): string[] {
  const { name, namespace } = instance;
  return [name, idOf({ name, namespace }), idOf(instance)];
}

/** Each environment may have its own `db`. So of several with one name, the nearest is meant. */
function nearest(needer: ProjectInstance, candidates: readonly ProjectInstance[]): readonly ProjectInstance[] {
  const inCluster = candidates.filter(({ context }) => context === needer.context);
  const inNamespace = inCluster.filter(({ namespace }) => namespace === needer.namespace);
  return [inNamespace, inCluster].find((some) => some.length > 0) ?? candidates;
}

function resolveNeed(needer: ProjectInstance, need: string | ProjectInstance, all: readonly ProjectInstance[]): string {
  const text = typeof need === 'string' ? need : idOf(need);
  const others = all.filter((other) => other !== needer);
  const matches = others.filter((other) =>
    typeof need === 'string' ? spellingsOf(other).includes(text) : idOf(other) === text,
  );
  const ids = nearest(needer, matches).map(idOf);
  const [first, second] = ids;
  const subject = `${idOf(needer)} needs "${text}"`;
  if (first === undefined) {
    const fix = others.length > 0 ? suggest(text, [...new Set(others.flatMap(spellingsOf))]) : 'Add that instance.';
    throw invalidProject(`${subject}, which is no other instance of the project.`, fix);
  }
  if (second !== undefined)
    throw invalidProject(`${subject}, which could be several.`, `Write one of ${ids.join(', ')}.`);
  return first;
}

/** By id, the ids that each instance needs. Refuses a need that is unknown or unclear, and a cycle. */
export function resolveNeeds(instances: readonly ProjectInstance[]): Dependencies<string> {
  const graph = new Map<string, string[]>();
  for (const instance of instances) {
    const ids = (instance.needs ?? []).map((need) => resolveNeed(instance, need, instances));
    graph.set(idOf(instance), [...new Set(ids)]);
  }
  try {
    order(graph);
  } catch (error) {
    if (!(error instanceof CycleError)) throw error;
    throw invalidProject(`Instances need each other: ${error.path.join(' -> ')}.`, 'Take one of those needs out.');
  }
  return graph;
}

export const needsIn = ({ instances }: Project): Dependencies<string> =>
  new Map(instances.map(({ id, needs }) => [id, needs]));

/** By id, the length of the longest chain of needs below each instance. */
export function levelsIn(project: Project): Map<string, number> {
  const graph = needsIn(project);
  const levels = new Map<string, number>();
  for (const id of order(graph)) {
    const above = (graph.get(id) ?? []).map((need) => (levels.get(need) ?? 0) + 1);
    levels.set(id, Math.max(0, ...above));
  }
  return levels;
}

/** The ids of all that an instance needs, however indirectly. */
export function allNeedsOf(project: Project, id: string): Set<string> {
  const graph = needsIn(project);
  const found = new Set(graph.get(id));
  // A Set's iterator also visits what is added on the way.
  for (const each of found) for (const need of graph.get(each) ?? []) found.add(need);
  return found;
}
