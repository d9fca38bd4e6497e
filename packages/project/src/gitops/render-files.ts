import { TrivetError } from '@trivet/core';
import { toYaml } from '@trivet/manifests/yaml';
import { type Checked, checkInstances } from '../check/check.js';
import type { Examined } from '../check/examine.js';
import { Findings, type Note } from '../check/findings.js';
import { levelsIn } from '../needs.js';
import type { ListedInstance, Project } from '../project.js';
import { type ProjectOptions, selectInstances } from '../select.js';
import { forArgoCd } from './argocd.js';
import { type FluxOptions, forFlux } from './flux.js';
import { type Document, FLUX_FOLDER, type Unit } from './model.js';
import { fileNameOf, safeName } from './names.js';
import { refuseLiveValues, refuseSecrets } from './refusals.js';
import { type Layout, unitsOf } from './units.js';

export interface FilesOptions extends ProjectOptions, FluxOptions {
  /** The tool that will apply the files. Without one they hold the objects alone, and nothing of their order. */
  readonly for?: 'argocd' | 'flux' | undefined;
  /** Lets the files hold secret values. */
  readonly includeSecrets?: boolean | undefined;
  /** For a project of one instance: puts its objects at the top, and not in folders for its context and namespace. */
  readonly flat?: boolean | undefined;
}

export interface RenderedFiles {
  /** YAML by relative path, without the lists of files that Kustomize needs. */
  readonly files: ReadonlyMap<string, string>;
  /** Whether each cluster has a folder of its own at the top. */
  readonly hasClusterFolders: boolean;
  /** After a selection: the folders that it speaks for. Whatever else was rendered earlier is other instances'. */
  readonly scope: readonly string[] | undefined;
  readonly notes: readonly Note[];
}

/** For the instances without a context, where others have one. */
const CURRENT_CLUSTER = '_current';

function layoutOf(project: Project, options: FilesOptions, hasClusterFolders: boolean): Layout {
  const placeOf = ({ instance: { context, name }, namespace }: Examined): Pick<Unit, 'root' | 'folder'> => {
    if (options.flat) return { root: '', folder: options.for === 'flux' ? `${safeName(name)}/` : '' };
    const cluster = context === undefined ? CURRENT_CLUSTER : safeName(context);
    return { root: hasClusterFolders ? `${cluster}/` : '', folder: `${namespace}/${safeName(name)}/` };
  };
  return { placeOf, levels: levelsIn(project) };
}

function checkNeeds({ instances }: Project, instance: ListedInstance, tool: string, findings: Findings): void {
  const elsewhere = instances.filter(({ id, context }) => instance.needs.includes(id) && context !== instance.context);
  for (const { id } of elsewhere) {
    const problem = `It needs ${id}, and ${tool} cannot wait for another cluster.`;
    const fix = 'Take that need out, and promote a change by rendering one cluster after the other.';
    findings.add(instance.id, new TrivetError('unsupported', problem, { fix, source: undefined }));
  }
}

function forAnyTool(units: readonly Unit[], findings: Findings): Document[] {
  for (const { items, needs, users, isCommon } of units) {
    const isOrdered = needs.size > 0 || items.some(({ after }) => after.some(({ cause }) => cause === 'dependsOn'));
    if (isCommon || !(isOrdered || items.some(({ isKept }) => isKept))) continue;
    const message = 'The files say nothing of what must wait, nor of what must not be pruned: render them for a tool.';
    for (const user of users) findings.note(user, message);
  }
  return units.flatMap((unit) =>
    unit.items.map(({ manifest }) => ({
      path: unit.root + unit.folder + fileNameOf(manifest),
      content: manifest,
      unit,
    })),
  );
}

function checkForFiles(project: Project, checked: Checked, options: FilesOptions, findings: Findings): void {
  for (const examined of checked.examined) {
    findings.note(examined.instance.id, ...examined.warnings);
    if (!examined.customResource) refuseLiveValues(examined, findings);
    if (!options.includeSecrets) refuseSecrets(examined, checked.definitions, findings);
    if (options.for) checkNeeds(project, examined.instance, options.for, findings);
  }
  for (const { users, installations } of checked.definitions) {
    const names = installations.flatMap(({ objects }) => objects.map(({ manifest }) => manifest.metadata.name));
    const missing = installations.find(({ runtime }) => runtime && !names.includes(runtime.name))?.runtime;
    if (missing)
      findings.note(users[0].instance.id, `The ${missing.kind} ${missing.name} is left out: it has no image.`);
  }
}

function documentsOf(units: readonly Unit[], options: FilesOptions, findings: Findings): Document[] {
  if (options.for === 'argocd') return forArgoCd(units, findings);
  if (options.for === 'flux') return forFlux(units, options, findings);
  if (options.for === undefined) return forAnyTool(units, findings);
  const fix = "Give 'argocd' or 'flux'.";
  throw new TrivetError('invalid-option', `Files cannot be rendered for "${options.for}".`, { fix, source: undefined });
}

/**
 * A project as files, one for each object. The same input gives the same bytes, and no cluster is contacted. It rejects with
 * a `ProjectError` that lists whatever files, or the tool, cannot honour.
 *
 * @example
 * ```ts
 * import { type Project, renderFiles, writeFolder } from '@trivet/project';
 *
 * export const write = async (project: Project) => writeFolder('deploy', await renderFiles(project, { for: 'argocd' }));
 * ```
 */
export async function renderFiles(project: Project, options: FilesOptions = {}): Promise<RenderedFiles> {
  const selected = selectInstances(project, options.select);
  if (options.flat && project.instances.length > 1) {
    throw new TrivetError('invalid-option', 'Only one instance can be flat.', {
      fix: 'Take it out.',
      source: undefined,
    });
  }
  const ids = new Set(selected.map(({ id }) => id));
  const hasClusterFolders = !options.flat && project.instances.some(({ context }) => context !== undefined);

  // An instance's files depend on its neighbours, as on what they share. A selection must not change them.
  const contexts = new Set(selected.map(({ context }) => context));
  const neighbours = project.instances.filter(({ context }) => contexts.has(context));
  const findings = new Findings();
  const checked = await checkInstances(project, neighbours, options, findings);
  checkForFiles(project, checked, options, findings);
  const units = unitsOf(checked, layoutOf(project, options, hasClusterFolders), findings);
  const documents = documentsOf(units, options, findings);
  findings.throwIfAny(ids);

  const isSelected = ({ users }: Unit): boolean => users.some((id) => ids.has(id));
  const wanted = documents.filter(({ unit }) => isSelected(unit));
  const foldersOf = ({ root, folder }: Unit): string[] => [root + folder, `${root}${FLUX_FOLDER}/${folder}`];
  const unchecked = [...new Set(findings.all.map(({ instance }) => instance))].map((instance) => {
    return {
      instance,
      message: 'It is not selected, and would be refused. What it shares with others may be misplaced.',
    };
  });
  return {
    files: new Map(wanted.map(({ path, content }) => [path, toYaml(content)])),
    hasClusterFolders,
    scope: ids.size < project.instances.length ? units.filter(isSelected).flatMap(foldersOf) : undefined,
    notes: [...findings.notes.filter(({ instance }) => ids.has(instance)), ...unchecked],
  };
}
