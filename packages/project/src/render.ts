import type { Blocked, Manifest } from '@trivet/core';
import { checkInstances } from './check/check.js';
import type { Definitions } from './check/definitions.js';
import type { Examined } from './check/examine.js';
import { Findings, type Note } from './check/findings.js';
import type { Project } from './project.js';
import { type ProjectOptions, selectInstances } from './select.js';

export interface RenderedInstance {
  /** The instance's id. */
  readonly instance: string;
  /** Through a controller: its custom resource, after the definitions if it is the first in its cluster to need them. */
  readonly objects: readonly Manifest[];
  /** What is left out, since it needs a value from the cluster. */
  readonly blocked: readonly Blocked[];
}

function renderInstance(examined: Examined, definitions: readonly Definitions[]): RenderedInstance {
  const { instance, members, customResource } = examined;
  if (customResource) {
    const installations = definitions.find(({ users }) => users[0] === examined)?.installations ?? [];
    const manifests = installations.flatMap(({ objects }) => objects.map(({ manifest }) => manifest));
    return { instance: instance.id, objects: [...manifests, customResource], blocked: [] };
  }
  const objects = members.filter((member) => member.state === 'resolved').map(({ manifest }) => manifest);
  const blocked = members.filter((member) => member.state === 'blocked').map(({ id, waits }) => ({ id, waits }));
  return { instance: instance.id, objects, blocked };
}

/**
 * Checks a project, and gives the objects of its instances. No cluster is contacted.
 *
 * @example
 * ```ts
 * import { type Project, renderProject } from '@trivet/project';
 *
 * export async function objectsInProd(project: Project) {
 *   const { instances } = await renderProject(project, { select: { env: 'prod' } });
 *   return instances.flatMap(({ objects }) => objects);
 * }
 * ```
 */
export async function renderProject(
  project: Project,
  options: ProjectOptions = {},
): Promise<{ instances: RenderedInstance[]; notes: readonly Note[] }> {
  const findings = new Findings();
  const selected = selectInstances(project, options.select);
  const { examined, definitions } = await checkInstances(project, selected, options, findings);
  findings.throwIfAny();
  for (const { instance, warnings } of examined) findings.note(instance.id, ...warnings);
  return { instances: examined.map((each) => renderInstance(each, definitions)), notes: findings.notes };
}
