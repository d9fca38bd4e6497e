import { execFile } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { failure } from '../error.js';
import { cached } from './cache.js';
import { download } from './download.js';
import { releases, type Tool, thisPlatform } from './releases.js';

export interface FindToolOptions {
  /** The variables that steer the search. `process.env` by default. */
  readonly env?: NodeJS.ProcessEnv;
  /** Told before an installation starts, which can take a minute. */
  readonly onProgress?: (message: string) => void;
  readonly signal?: AbortSignal;
}

/** One way to install a tool: `install` leaves it in `bin/` of a folder, which the cache keeps under `name`. */
interface Source {
  readonly name: string;
  readonly origin: string;
  readonly install: ((folder: string) => Promise<void>) | undefined;
}

/**
 * The path of a program, installed first if need be. In order, it comes from:
 *
 * 1. the folder `KUBEBUILDER_ASSETS`;
 * 2. `PATH`, where `kubectl` and `helm` count only beside a `kube-apiserver`, as others may be of any version;
 * 3. the cache: `TRIVET_TOOLS_DIR`, else `trivet/tools` in `XDG_CACHE_HOME` or `~/.cache`;
 * 4. conda-forge, through `micromamba`, `mamba` or `conda`;
 * 5. its makers' release download, checksummed. `TRIVET_DOWNLOAD_MIRROR` replaces the `https://` of those addresses.
 *
 * @example
 * ```ts
 * import { findTool } from '@trivet/testing';
 *
 * process.env.TRIVET_HELM = await findTool('helm');
 * ```
 */
export async function findTool(tool: Tool, options: FindToolOptions = {}): Promise<string> {
  const { env = process.env, onProgress, signal } = options;
  const path = (env.PATH ?? '').split(delimiter);
  const server = firstIn(path, 'kube-apiserver');
  const trusted = tool === 'kubectl' || tool === 'helm' ? [server && dirname(server)] : path;
  const cache = env.TRIVET_TOOLS_DIR || join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'trivet', 'tools');
  const sources = [...fromConda(tool, path, options), ...fromUpstream(tool, env.TRIVET_DOWNLOAD_MIRROR, signal)];

  const found = firstIn([env.KUBEBUILDER_ASSETS, ...trusted, ...sources.map((s) => join(cache, s.name, 'bin'))], tool);
  if (found) return found;

  const problems: string[] = [];
  for (const { name, origin, install } of sources) {
    if (!install) continue;
    onProgress?.(`Installing ${tool} from ${origin} into ${cache}`);
    try {
      await cached(join(cache, name), install, signal);
      const installed = firstIn([join(cache, name, 'bin')], tool);
      if (installed) return installed;
      problems.push(`${join(cache, name)} is damaged: remove it`);
    } catch (error) {
      signal?.throwIfAborted();
      problems.push(`${origin}: ${(error as Error).message.trim()}`);
    }
  }
  throw notFound(tool, sources, problems);
}

function notFound(tool: Tool, sources: readonly Source[], problems: readonly string[]): Error {
  const { os, arch } = thisPlatform();
  const byHand = `KUBEBUILDER_ASSETS to a folder that holds ${tool}`;
  if (sources.length === 0) {
    const fix = `Use a cluster of your own, such as kind or Docker Desktop. Or build it, and set ${byHand}.`;
    return failure('tool-missing', `Neither its makers nor conda-forge publish ${tool} for ${os}/${arch}.`, fix);
  }
  const problem =
    problems.length > 0
      ? [`Could not find or install ${tool}.`, ...problems].join('\n  ')
      : `Only conda-forge publishes ${tool} for ${os}/${arch}, and there is no micromamba, mamba or conda on the PATH.`;
  const how = os === 'darwin' ? ', as with "brew install micromamba"' : '';
  return failure('tool-missing', problem, `Install micromamba${how}, or set ${byHand}.`);
}

function fromConda(tool: Tool, path: readonly string[], { env, signal }: FindToolOptions): Source[] {
  const { conda: spec, isOnConda } = releases[tool];
  if (isOnConda && !isOnConda(thisPlatform())) return [];
  const conda = firstIn(path, 'micromamba') ?? firstIn(path, 'mamba') ?? firstIn(path, 'conda');
  const install = async (folder: string): Promise<void> => {
    const args = ['create', '--yes', '--quiet', '--prefix', folder, '--override-channels', '-c', 'conda-forge', spec];
    await promisify(execFile)(conda ?? '', args, { env, signal, maxBuffer: 2 ** 26 });
  };
  return [{ name: spec.replace('=', '-'), origin: 'conda-forge', install: conda ? install : undefined }];
}

function fromUpstream(tool: Tool, mirror: string | undefined, signal?: AbortSignal): Source[] {
  const source = releases[tool].upstream(thisPlatform());
  if (!source) return [];
  const at = (url: string): string => (mirror ? `${mirror.replace(/\/$/, '')}/${url.slice('https://'.length)}` : url);
  const mirrored = { ...source, url: at(source.url), checksumUrl: at(source.checksumUrl) };
  const name = `${tool}-${/v\d+\.\d+\.\d+/.exec(source.url)?.[0]}`;
  const install = (folder: string): Promise<void> => download(mirrored, join(folder, 'bin', tool), signal);
  return [{ name, origin: new URL(mirrored.url).host, install }];
}

function firstIn(folders: readonly (string | undefined)[], program: string): string | undefined {
  return folders.flatMap((folder) => (folder ? [resolve(folder, program)] : [])).find(isProgram);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
