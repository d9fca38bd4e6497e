// Usage: node dist/project/main.js [--rounds 3]
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { startControlPlane } from '@trivet/testing';
import { median } from '../median.js';
import project from './fifty.js';

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '3' } } });
const rounds = Number(values.rounds);
assert(rounds >= 1, 'Give --rounds N.');

const bin = join(dirname(createRequire(import.meta.url).resolve('@trivet/cli/package.json')), 'bin.js');
const cwd = fileURLToPath(new URL('../../src/project', import.meta.url));
const home = mkdtempSync(join(tmpdir(), 'trivet-bench-'));
process.on('exit', () => rmSync(home, { recursive: true }));
const cluster = await startControlPlane({ onProgress: console.error });

/** It rejects unless the exit code is 0, which for a diff means that nothing would change. */
async function trivet(...args: string[]): Promise<string> {
  const env = { HOME: home, KUBECONFIG: cluster.kubeconfig };
  return (await promisify(execFile)(process.execPath, [bin, ...args], { cwd, env })).stdout;
}

async function diffTogether(): Promise<void> {
  assert.match(await trivet('diff', '--project=fifty.ts'), /^50 unchanged\.$/m);
}

async function diffSeparately(instances = project.instances): Promise<void> {
  for (const { name, namespace, values: spec } of instances) {
    const { image } = spec as { image: string };
    await trivet('diff', 'service.ts', `--name=${name}`, `--namespace=${namespace}`, `--set=image=${image}`);
  }
}

async function seconds(work: () => Promise<void>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

try {
  // These also fill the caches of compiled files.
  await trivet('deploy', '--project=fifty.ts');
  await diffSeparately(project.instances.slice(0, 1));

  const laps: { together: number; separately: number }[] = [];
  for (let round = 0; round < rounds; round++) {
    laps.push({ together: await seconds(diffTogether), separately: await seconds(diffSeparately) });
  }
  const ratios = laps.map(({ together, separately }) => together / separately);
  const cells = [
    `${median(laps.map(({ together }) => together)).toFixed(2)} s`,
    `${median(laps.map(({ separately }) => separately)).toFixed(2)} s`,
    `${median(ratios).toFixed(3)} (${Math.min(...ratios).toFixed(3)}–${Math.max(...ratios).toFixed(3)})`,
  ];
  console.log('| Work | One project | 50 runs | Ratio: median (range) | Target |\n|---|---|---|---|---|');
  console.log(`| Diff of 50 unchanged instances | ${cells.join(' | ')} | 0.15 |`);
} finally {
  await cluster.stop();
}
