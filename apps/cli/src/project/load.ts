import { existsSync } from 'node:fs';
import { loadModule } from '@trivet/compiler';
import type { Backend } from '@trivet/core/backend';
import { exportedProject, type Project, type ProjectOptions, type Selection, selectInstances } from '@trivet/project';
import { backendNames, loadBackend, loadBackends } from '../backends.js';
import { CliError } from '../frame/errors.js';
import type { FlagValues } from '../frame/flag.js';
import { loadOptions } from '../frame/load.js';
import type { projectFlags } from './flags.js';
import { refuseInstanceFlags } from './usage.js';

/** Only in the working folder: a forgotten FILE should not find a project further up, and deploy all of it. */
const FILES = ['ts', 'mts', 'js', 'mjs'].map((extension) => `trivet.config.${extension}`);

export type ProjectFlags = FlagValues<typeof projectFlags> & {
  readonly via?: string;
  readonly context?: string | undefined;
};

export interface LoadedProject {
  readonly project: Project;
  readonly options: ProjectOptions;
}

function selectionOf(terms: readonly string[]): Selection {
  const selection = new Map<string, string[]>();
  for (const term of terms) {
    const [, tag, value] = /^([^=]+)=(.*)$/s.exec(term) ?? [];
    if (tag === undefined || value === undefined) {
      throw new CliError('usage', `--select takes TAG=VALUE, not "${term}".`, 'Write it as in --select env=prod.');
    }
    selection.set(tag, [...(selection.get(tag) ?? []), value]);
  }
  return Object.fromEntries(selection);
}

/** The back ends that are named. With an unknown name among those it is all, so that the error can suggest one. */
function backendsFor({ instances }: Project, usual: string | undefined): Promise<Backend[]> {
  const named = new Set([usual, ...instances.map(({ via }) => via)].filter((via) => typeof via === 'string'));
  const known = backendNames.filter((name) => named.has(name));
  return known.length < named.size ? loadBackends() : Promise.all(known.map(loadBackend));
}

/** Whoever types `--context dev` expects that no other cluster is touched. */
function refuseOtherContexts(project: Project, select: Selection, wanted: string): void {
  const other = selectInstances(project, select).find(({ context = wanted }) => context !== wanted);
  if (!other) return;
  const problem = `--context is for instances that name none, and ${other.id} names its own.`;
  const isNamed = project.instances.some(({ context }) => context === wanted);
  const fix = isNamed ? `To act on one cluster, use --select context=${wanted}.` : 'Leave it out, or use --select.';
  throw new CliError('usage', problem, fix);
}

/** `argument` is what the command takes in the place of a project. */
export async function loadProject(flags: ProjectFlags, argument: 'FILE' | 'NAME'): Promise<LoadedProject> {
  const file = flags.project ?? FILES.find((each) => existsSync(each));
  if (file === undefined) {
    throw new CliError('usage', `${argument} is missing.`, `Give it, or run this in a folder that has a ${FILES[0]}.`);
  }
  refuseInstanceFlags(flags, argument);
  const select = selectionOf(flags.select);
  const project = exportedProject((await loadModule(file, loadOptions)).default, file);
  if (flags.context !== undefined) refuseOtherContexts(project, select, flags.context);
  return { project, options: { select, via: flags.via, backends: await backendsFor(project, flags.via) } };
}
