import { spawnSync } from 'node:child_process';
import { TrivetError } from '@trivet/core';
import { MAX_BYTES } from '../yaml/limits.js';
import { stampOf } from './inputs.js';

type CommandLine = readonly [program: string, command: string];

/** In the order of trying. kubectl has Kustomize built in, and is on more machines. */
function commandLines(): CommandLine[] {
  const chosen = process.env.TRIVET_KUSTOMIZE;
  if (chosen) return [[chosen, 'build']];
  return [
    ['kustomize', 'build'],
    ['kubectl', 'kustomize'],
  ];
}

function failed(folder: string, reason: string, id: string): TrivetError {
  const fix = reason.includes('--enable-helm')
    ? 'Take helmCharts out of the kustomization, and declare each chart with helmChart.'
    : 'Correct the kustomization.';
  return new TrivetError('kustomize-failed', `Kustomize could not build ${folder}. ${reason}`, { fix, id });
}

function run(folder: string, id: string): string {
  const candidates = commandLines();
  for (const [program, command] of candidates) {
    const limits = { maxBuffer: MAX_BYTES, timeout: 300_000 };
    const { status, stdout, stderr, error } = spawnSync(program, [command, folder], { encoding: 'utf8', ...limits });
    if (status === 0) return stdout;
    const isMissing = error && 'code' in error && error.code === 'ENOENT';
    if (!isMissing) throw failed(folder, error?.message ?? stderr.trim(), id);
  }
  const names = candidates.map(([program]) => `"${program}"`).join(' or ');
  const fix = 'Install kustomize or kubectl, or give the path of kustomize in TRIVET_KUSTOMIZE.';
  throw new TrivetError('kustomize-missing', `There is no program ${names}.`, { fix, id });
}

const built = new Map<string, { readonly stamp: string; readonly output: string }>();

/** The YAML that Kustomize builds from an absolute path. It is remembered until a file changes, as a body runs many times. */
export function build(folder: string, id: string): string {
  const stamp = stampOf(folder);
  const last = built.get(folder);
  if (last?.stamp === stamp) return last.output;
  const output = run(folder, id);
  built.set(folder, { stamp, output });
  return output;
}
