// Usage: node dist/charts/main.js [--rounds 5] CHART...
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { findTool, startControlPlane } from '@trivet/testing';
import { median, range } from '../median.js';
import { seconds, trivetBin } from '../processes.js';

type Tool = 'trivet' | 'helm';
type Lap = Record<'first' | 'unchanged', number>;

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '5' } },
  allowPositionals: true,
});
const rounds = Number(values.rounds);
assert(rounds >= 1 && positionals.length > 0, 'Give --rounds N, and the folders of charts.');

const home = mkdtempSync(join(tmpdir(), 'trivet-bench-'));
process.on('exit', () => rmSync(home, { recursive: true }));
const helm = await findTool('helm', { onProgress: console.error });
const cluster = await startControlPlane({ onProgress: console.error });
const composition = fileURLToPath(new URL('../../src/charts/release.ts', import.meta.url));

async function run(tool: Tool, args: readonly string[]): Promise<void> {
  const env = { HOME: home, KUBECONFIG: cluster.kubeconfig, TRIVET_HELM: helm };
  const [program, ...first] = tool === 'helm' ? [helm] : [process.execPath, trivetBin];
  await promisify(execFile)(program, [...first, ...args, '--namespace=default'], { env, maxBuffer: 2 ** 28 });
}

/** Neither waits for the objects to become ready. Both wait for the hooks. */
function deploy(tool: Tool, chart: string): Promise<void> {
  if (tool === 'helm') return run(tool, ['upgrade', '--install', 'bench', chart]);
  return run(tool, ['deploy', composition, '--name=bench', `--set=chart=${chart}`, '--no-wait']);
}

const KINDS = 'crd,clusterrole,deployment,daemonset,service,configmap';

/** `expected` holds the objects of the first lap. A time counts only if the same are there. */
async function lap(tool: Tool, chart: string, expected: Set<string>): Promise<Lap> {
  const first = await seconds(() => deploy(tool, chart));
  expected.add(await cluster.kubectl(['get', KINDS, '--all-namespaces', '-o=name']));
  assert.equal(expected.size, 1, 'both tools make the same objects');
  const unchanged = await seconds(() => deploy(tool, chart));

  await run(tool, [tool === 'helm' ? 'uninstall' : 'delete', 'bench']);
  await cluster.kubectl(['delete', 'crd', '--all']);
  return { first, unchanged };
}

async function race(chart: string): Promise<string> {
  const tools: Tool[] = ['trivet', 'helm'];
  const expected = new Set<string>();
  // This fills the caches: Helm's of discovery, and Trivet's of the compiled file and of the rendering.
  const cold = { trivet: await lap('trivet', chart, expected), helm: await lap('helm', chart, expected) };

  const laps: Record<Tool, Lap[]> = { trivet: [], helm: [] };
  for (let round = 0; round < rounds; round++) {
    for (const tool of round % 2 === 0 ? tools : tools.toReversed()) laps[tool].push(await lap(tool, chart, expected));
  }

  function row(title: string, ours: number[], helms: number[]): string {
    const ratios = ours.map((time, round) => time / (helms[round] ?? Number.NaN));
    const times = [ours, helms].map((each) => `${median(each).toFixed(2)} s`);
    return `| ${[basename(chart), title, ...times, `${median(ratios).toFixed(2)} (${range(ratios)})`].join(' | ')} |`;
  }
  const timesOf = (tool: Tool, step: keyof Lap): number[] => laps[tool].map((each) => each[step]);
  return [
    row('First, empty caches', [cold.trivet.first], [cold.helm.first]),
    row('First', timesOf('trivet', 'first'), timesOf('helm', 'first')),
    row('Unchanged', timesOf('trivet', 'unchanged'), timesOf('helm', 'unchanged')),
  ].join('\n');
}

try {
  console.log(
    `${cpus().length} cores (${cpus()[0]?.model}), Node.js ${process.version}, medians of ${rounds} rounds\n`,
  );
  console.log('| Chart | Deploy | Trivet | Helm | Trivet / Helm |\n|---|---|---|---|---|');
  for (const chart of positionals) console.log(await race(resolve(chart)));
} finally {
  await cluster.stop();
}
