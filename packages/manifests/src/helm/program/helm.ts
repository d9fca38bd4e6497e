import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { devNull } from 'node:os';
import { delimiter, join } from 'node:path';
import { TrivetError } from '@trivet/core';
import { stampOfFiles } from '../../stamp.js';
import { MAX_BYTES } from '../../yaml/limits.js';

const program = (): string => process.env.TRIVET_HELM || 'helm';

/** Text that changes when another Helm would run. */
export function stampOfHelm(): string {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, program()));
  return stampOfFiles([onPath.find(existsSync) ?? program()]);
}

/** Gives what Helm prints. `purpose` completes "Helm could not". */
export function runHelm(args: readonly string[], purpose: string, input = ''): string {
  // No kubeconfig, so that nothing depends on the cluster that happens to be current.
  const env = { ...process.env, KUBECONFIG: devNull, TZ: 'UTC' };
  const result = spawnSync(program(), args, { input, env, encoding: 'utf8', maxBuffer: MAX_BYTES, timeout: 300_000 });
  if (result.status === 0) return result.stdout;
  if (result.error && 'code' in result.error && result.error.code === 'ENOENT') {
    const ways = '"brew install helm", "winget install Helm.Helm", or see https://helm.sh/docs/intro/install';
    const fix = `Install Helm 3 or 4: ${ways}. If it is not on PATH, give its path in TRIVET_HELM.`;
    throw new TrivetError('helm-missing', `Charts are rendered by Helm, and there is no program "${program()}".`, {
      fix,
    });
  }
  const reason = result.stderr?.replace(/\s*Use --debug flag.*/s, '').trim() || result.error?.message;
  const fix = 'Check the chart, its version and the values.';
  throw new TrivetError('helm-failed', `Helm could not ${purpose}. ${reason}`, { fix });
}
