import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { devNull } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { TrivetError } from '@trivet/core';
import { MAX_BYTES } from '../yaml/limits.js';

/** One call of `helm template`. `chart` is an absolute path if it is local, and `values` is YAML. */
export interface Invocation {
  readonly helm: string;
  readonly flags: readonly string[];
  readonly releaseName: string;
  readonly chart: string;
  readonly values: string;
}

export const USE_FLUX = "let Flux install the chart, with helmRelease from '@trivet/kinds/flux'";

function run({ helm, flags, releaseName, chart, values }: Invocation, id: string, zone: string): string {
  const args = ['template', ...flags, '--values=-', '--', releaseName, chart];
  // No kubeconfig, so that nothing depends on the cluster that happens to be current.
  const env = { ...process.env, KUBECONFIG: devNull, TZ: zone };
  const result = spawnSync(helm, args, {
    input: values,
    env,
    encoding: 'utf8',
    maxBuffer: MAX_BYTES,
    timeout: 300_000,
  });
  if (result.status === 0) return result.stdout;
  if (result.error && 'code' in result.error && result.error.code === 'ENOENT') {
    const fix = 'Install Helm 3 or 4, or give its path in TRIVET_HELM.';
    throw new TrivetError('helm-missing', `There is no program "${helm}".`, { fix, id });
  }
  const reason = result.stderr?.replace(/\s*Use --debug flag.*/s, '').trim() || result.error?.message;
  const fix = 'Check the chart, its version and the values.';
  throw new TrivetError('helm-failed', `Helm could not render ${chart}. ${reason}`, { fix, id });
}

/** The template that made the text at `offset` of Helm's output. */
const templateAt = (output: string, offset: number): string | undefined =>
  [...output.slice(0, offset).matchAll(/^# Source: (.+)$/gm)].at(-1)?.[1];

/** Renders twice, at different times. The second time zone is on another day, which exposes a date too. */
function renderSteadily(invocation: Invocation, id: string): string {
  const first = run(invocation, id, 'UTC');
  const now = new Date();
  if ([now.getUTCFullYear(), Math.floor(now.getTime() / 1e6)].some((clock) => first.includes(String(clock)))) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1001 - now.getMilliseconds());
  }
  const second = run(invocation, id, now.getUTCHours() < 12 ? 'Etc/GMT+12' : 'Etc/GMT-14');
  if (first === second) return first;
  let offset = 0;
  while (first[offset] === second[offset]) offset++;
  const problem = `The chart renders differently each time, in ${templateAt(first, offset)}, so each deploy would change it.`;
  const fix = `Set the value that it makes up (often a password, or the name of an existing Secret), or ${USE_FLUX}.`;
  throw new TrivetError('unsteady-chart', problem, { fix, id });
}

/** When each file of a local chart last changed. */
function stamps(chart: string): number[] {
  if (!isAbsolute(chart)) return [];
  const files = statSync(chart).isDirectory() ? readdirSync(chart, { recursive: true, encoding: 'utf8' }) : [];
  return ['', ...files].map((file) => statSync(join(chart, file), { throwIfNoEntry: false })?.mtimeMs ?? 0);
}

const CACHE_SIZE = 16;
const rendered = new Map<string, string>();

/** The output of `helm template`. It is remembered, since a body runs many times. */
export function template(invocation: Invocation, id: string): string {
  const key = JSON.stringify([invocation, stamps(invocation.chart)]);
  const output = rendered.get(key) ?? renderSteadily(invocation, id);
  rendered.delete(key);
  rendered.set(key, output);
  for (const old of [...rendered.keys()].slice(0, -CACHE_SIZE)) rendered.delete(old);
  return output;
}
