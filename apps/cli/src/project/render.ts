// `render` for a project, for a controller, or into files. One FILE is then a project of one instance.
import { parseTarget } from '@trivet/oci';
import {
  defineProject,
  type FilesOptions,
  isPushed,
  type Note,
  pathInRepository,
  pushArtifact,
  type RenderedFiles,
  renderFiles,
  renderProject,
  writeFolder,
} from '@trivet/project';
import { loadBackend, type viaFlag } from '../backends.js';
import { tally } from '../direct/style.js';
import { reportBlocked } from '../frame/blocked.js';
import { CliError } from '../frame/errors.js';
import type { FlagValues } from '../frame/flag.js';
import { type InstanceFlags, loadInstance } from '../frame/load.js';
import { type Format, note, print, printManifests } from '../frame/output.js';
import { registryProgress } from '../frame/registry-progress.js';
import type { filesFlags, projectFlags } from './flags.js';
import { type LoadedProject, loadProject } from './load.js';
import { firstGiven } from './usage.js';

type Flags = InstanceFlags &
  FlagValues<typeof filesFlags & typeof projectFlags & typeof viaFlag> & {
    readonly image: string | undefined;
    readonly partial: boolean;
    readonly output: Format;
  };

const OCI = 'oci://';
const HOW_TO_REFRESH = 'Run the same command without --check.';

function refuseStrayFlags(flags: Flags): void {
  const refuse = (names: readonly string[], reason: string): void => {
    const stray = firstGiven(flags, names);
    if (stray) throw new CliError('usage', `${stray} ${reason}.`, 'Leave it out.');
  };
  refuse(['observed'], 'is only for printing the objects of one FILE');
  if (flags.via !== 'crossplane') refuse(['image'], 'needs --via crossplane');
  if (flags.for !== 'flux') refuse(['fluxSource', 'fluxPath'], 'needs --for flux');
  if (flags.out === undefined) refuse(['for', 'check', 'includeSecrets'], 'needs --out');
  else refuse(['partial'], 'does not go with --out, as a tool would delete what is left out');
  if (flags.out !== undefined && flags.output === 'json') refuse(['output'], 'does not go with --out, which is YAML');
}

async function loadAsProject(file: string, flags: Flags): Promise<LoadedProject> {
  const { composition, instance } = await loadInstance(file, flags);
  const { name, namespace, spec } = instance;
  const via = await loadBackend(flags.via);
  const only = { composition, name, namespace, values: spec as object, via, definitionOptions: { image: flags.image } };
  return { project: defineProject({ instances: [only] as never }), options: {} };
}

function printNotes(notes: readonly Note[]): void {
  for (const { instance, message } of notes) note(`warning: ${instance}: ${message}`);
}

async function printObjects({ project, options }: LoadedProject, flags: Flags): Promise<void> {
  const { instances, notes } = await renderProject(project, options);
  printNotes(notes);
  const blocked = instances.flatMap((each) =>
    each.blocked.map(({ id, waits }) => ({ id: `${each.instance} ${id}`, waits })),
  );
  reportBlocked(
    blocked,
    flags.partial,
    'Deploy it, go through a controller with via, or print the rest with --partial.',
  );
  const objects = instances.flatMap((each) => each.objects);
  await printManifests(objects, flags.output);
}

function toFolder(folder: string, rendered: RenderedFiles, check: boolean): void {
  const changes = writeFolder(folder, rendered, { check });
  if (check && changes.length > 0) {
    const list = changes.map(({ path, change }) => `\n  ${path} would be ${change}`).join('');
    throw new CliError('stale', `${folder} is stale:${list}`, HOW_TO_REFRESH);
  }
  for (const { path, change } of changes) if (change === 'removed') note(`Removed ${path}`);
  print(`${folder}: ${tally(changes.map(({ change }) => change)) || 'up to date'}.\n`);
}

async function toRegistry(reference: string, rendered: RenderedFiles, check: boolean): Promise<void> {
  if (!check) return print(`${OCI}${await pushArtifact(reference, rendered, { onEvent: registryProgress() })}\n`);
  if (await isPushed(reference, rendered)) return print(`${OCI}${reference}: up to date.\n`);
  throw new CliError('stale', `${OCI}${reference} is stale, or does not exist.`, HOW_TO_REFRESH);
}

/** The name to push to, if `out` is no folder. */
function referenceIn(out: string): string | undefined {
  if (!/^[a-z][a-z0-9+.-]*:\/\//i.test(out)) return undefined;
  if (!out.startsWith(OCI)) throw new CliError('usage', `--out cannot be ${out}.`, `Give a folder, or ${OCI}REF.`);
  const reference = out.slice(OCI.length);
  parseTarget(reference);
  return reference;
}

export async function renderAll(file: string | undefined, flags: Flags): Promise<void> {
  refuseStrayFlags(flags);
  const { out, check, includeSecrets } = flags;
  const reference = out && referenceIn(out);
  const loaded = file === undefined ? await loadProject(flags, 'FILE') : await loadAsProject(file, flags);
  if (out === undefined) return printObjects(loaded, flags);

  const options: FilesOptions = {
    ...loaded.options,
    for: flags.for,
    includeSecrets,
    flat: file !== undefined,
    fluxSource: flags.fluxSource ?? (reference && 'OCIRepository/flux-system'),
    fluxPath: flags.fluxPath ?? (reference ? '.' : pathInRepository(out)),
  };
  const rendered = await renderFiles(loaded.project, options);
  printNotes(rendered.notes);
  return reference ? toRegistry(reference, rendered, check) : toFolder(out, rendered, check);
}
