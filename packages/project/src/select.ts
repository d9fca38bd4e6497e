import { TrivetError } from '@trivet/core';
import type { Backend } from '@trivet/core/backend';
import { suggest } from '@trivet/core/data';
import type { ListedInstance, Project } from './project.js';

/** An instance must have each of these tags, with one of its values. `name`, `namespace` and `context` count as tags. */
export type Selection = Readonly<Record<string, string | readonly string[]>>;

/** What every operation on a project takes. */
export interface ProjectOptions {
  /** All instances by default. What a selected one needs is not selected with it. */
  readonly select?: Selection | undefined;
  /** The back ends that instances name in `via`, other than `direct`. */
  readonly backends?: readonly Backend[] | undefined;
  /** For the instances that have no `via` of their own. */
  readonly via?: string | Backend | undefined;
}

function tagsOf({ name, namespace, context, tags }: ListedInstance): Map<string, string> {
  const all = [...Object.entries({ name, namespace, context }), ...Object.entries(tags)];
  return new Map(all.filter((tag): tag is [string, string] => tag[1] !== undefined));
}

function refuse(problem: string, fix: string): never {
  throw new TrivetError('no-instances', problem, { fix, source: undefined });
}

/** A misspelt value among several would leave an environment out without a word. */
function checkTag(tag: string, values: readonly string[], all: readonly ReadonlyMap<string, string>[]): void {
  const known = [...new Set(all.flatMap((tags) => tags.get(tag) ?? []))];
  if (known.length === 0) {
    refuse(`No instance has the tag "${tag}".`, suggest(tag, [...new Set(all.flatMap((tags) => [...tags.keys()]))]));
  }
  const stray = values.find((value) => !known.includes(value));
  if (stray !== undefined) refuse(`No instance has ${tag}=${stray}.`, suggest(stray, known));
}

/**
 * The instances that an operation would act on. Refuses a selection of none.
 *
 * @example
 * ```ts
 * import { type Project, selectInstances } from '@trivet/project';
 *
 * export const early = (project: Project) => selectInstances(project, { env: ['dev', 'staging'] }).map(({ id }) => id);
 * ```
 */
export function selectInstances({ instances }: Project, selection: Selection = {}): ListedInstance[] {
  if (instances.length === 0) refuse('The project has no instances.', 'List some in defineProject.');
  const wanted = Object.entries(selection).map(([tag, values]) => ({ tag, values: [values].flat() }));
  for (const { tag, values } of wanted) checkTag(tag, values, instances.map(tagsOf));

  const selected = instances.filter((instance) => {
    const tags = tagsOf(instance);
    return wanted.every(({ tag, values }) => values.some((value) => tags.get(tag) === value));
  });
  if (selected.length > 0) return selected;
  const terms = wanted.map(({ tag, values }) => `${tag}=${values.join(' or ')}`);
  return refuse(`No instance has ${terms.join(' and ')}.`, 'Select by fewer tags.');
}
