// Where a chart comes from.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { TrivetError } from '@trivet/core';
import { cacheHome } from '@trivet/core/tracing';
import { pathOf } from '../../paths.js';
import { filesIn, stampOfFiles } from '../../stamp.js';
import { digestOf, remembered } from './cache.js';
import { runHelm } from './helm.js';

export interface ChartName {
  readonly chart: string;
  readonly repo?: string | undefined;
  readonly version?: string | undefined;
}

/** A chart on this machine. */
export interface LocalChart {
  /** What messages call it. */
  readonly name: string;
  /** Of a folder or an archive. */
  readonly path: string;
  /** Changes whenever the chart does. */
  readonly stamp: string;
}

const EXACT_VERSION = /^v?\d+\.\d+\.\d+([-+][-+.\w]+)?$/;
const EXACT_REFERENCE = /(@sha256:\w+|:v?\d+\.\d+\.\d+[-+.\w]*|-v?\d+\.\d+\.\d+[-+.\w]*\.tgz)$/;
/** As for Docker, a registry on this machine speaks plain HTTP. */
const ON_LOOPBACK = /^oci:\/\/(localhost|127(\.\d+){3}|\[::1\])[:/]/;

function download({ chart, repo, version }: ChartName, folder: string, file: string): void {
  mkdirSync(folder, { recursive: true });
  const destination = mkdtempSync(join(folder, 'pull-'));
  const settings = Object.entries({ repo, version, destination, 'plain-http': ON_LOOPBACK.test(chart) || undefined });
  const flags = settings.flatMap(([flag, value]) => (value === undefined ? [] : `--${flag}=${value}`));
  try {
    runHelm(['pull', ...flags, '--', chart], `fetch ${chart}`);
    const [archive = ''] = readdirSync(destination);
    renameSync(join(destination, archive), file);
  } finally {
    rmSync(destination, { recursive: true, force: true });
  }
}

/** An exact version is fetched once. A range, or a tag such as `latest`, is fetched once in each process. */
function pull(name: ChartName): string {
  const { chart, repo, version } = name;
  if (version === undefined && !/^http|[:@][^/]+$/.test(chart)) {
    const problem = `Without a version, ${chart} would change whenever its authors publish.`;
    throw new TrivetError('unsteady-chart', problem, { fix: 'Give version.' });
  }
  const folder = join(cacheHome(), 'charts');
  const file = join(folder, `${digestOf([chart, repo, version])}.tgz`);
  const isExact = version === undefined ? EXACT_REFERENCE.test(chart) : EXACT_VERSION.test(version);
  if (!existsSync(file) || !isExact) remembered(['pulled', file], () => download(name, folder, file));
  return file;
}

/** Relative paths start at `folder`. */
export function locateChart(name: ChartName, folder: string): LocalChart {
  const isRemote = name.repo !== undefined || /^(oci|https?):\/\//.test(name.chart);
  const path = isRemote ? pull(name) : pathOf(name.chart, folder);
  if (!existsSync(path)) {
    const fix = 'Check the path. For a chart from a repository, give its name with repo and version.';
    throw new TrivetError('helm-failed', `${path} does not exist.`, { fix });
  }
  const files = statSync(path).isDirectory() ? filesIn(path).map((file) => join(path, file)) : [path];
  return { name: isRemote ? name.chart : path, path, stamp: digestOf(stampOfFiles(files)) };
}
