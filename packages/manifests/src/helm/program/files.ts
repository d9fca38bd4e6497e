// The files of a chart, with those of its subcharts.
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { TrivetError } from '@trivet/core';
import { filesIn } from '../../stamp.js';
import { remembered } from './cache.js';
import type { LocalChart } from './source.js';

/** By their paths within the chart, in order. */
export type ChartFiles = ReadonlyMap<string, Buffer>;

/** Helm's own limit for an unpacked chart. */
const MAX_BYTES = 100 * 2 ** 20;

/** What a path starts with in a subchart, at any depth. */
const IN_ANY_CHART = '^(charts/[^/]+/)*';
const within = (pattern: string): RegExp => new RegExp(IN_ANY_CHART + pattern);

export const TEMPLATE = within('templates/');
export const CRD = within('crds/');
export const DEFAULT_VALUES = within('values\\.yaml$');
const SUBCHART_ARCHIVE = within('charts/[^/]+\\.tgz$');

function refusal(name: string, reason: string): TrivetError {
  return new TrivetError('helm-failed', `${name} is no chart: ${reason}.`, { fix: 'Fetch or package it again.' });
}

/** The files in an archive, without the folder that holds them all. */
function unpack(archive: Buffer, name: string): [string, Buffer][] {
  // Loaded only now, and synchronously, as a body cannot wait.
  const { Parser }: typeof import('tar') = createRequire(import.meta.url)('tar');
  const files: [string, Buffer][] = [];
  let size = 0;
  const parser = new Parser({ strict: true });
  parser.on('error', (error: Error) => {
    throw refusal(name, error.message);
  });
  parser.on('entry', (entry: import('tar').ReadEntry) => {
    const steps = entry.path.split(/[/\\]/).slice(1);
    if (steps.includes('..')) throw refusal(name, `${entry.path} leads out of it`);
    size += entry.size;
    if (size > MAX_BYTES) throw refusal(name, `it unpacks to more than ${MAX_BYTES / 2 ** 20} MiB`);
    const chunks: Buffer[] = [];
    entry.on('end', () => entry.type === 'File' && files.push([steps.join('/'), Buffer.concat(chunks)]));
    entry.on('data', (chunk) => chunks.push(chunk));
  });
  parser.end(archive);
  return files;
}

function withSubcharts(files: readonly [string, Buffer][]): [string, Buffer][] {
  return files.flatMap(([path, bytes]): [string, Buffer][] => {
    if (!SUBCHART_ARCHIVE.test(path)) return [[path, bytes]];
    const folder = path.replace(/\.tgz$/, '');
    return withSubcharts(unpack(bytes, path)).map(([inner, content]) => [`${folder}/${inner}`, content]);
  });
}

export function filesOf({ name, path, stamp }: LocalChart): ChartFiles {
  return remembered(['files', stamp], () => {
    const files: [string, Buffer][] = statSync(path).isDirectory()
      ? filesIn(path).map((file) => [file, readFileSync(join(path, file))])
      : unpack(readFileSync(path), name);
    return new Map(withSubcharts(files).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
