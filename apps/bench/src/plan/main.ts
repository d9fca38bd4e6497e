// Usage: node dist/plan/main.js [--rounds 5] [--instances 1000] [direct] [kro] [crossplane]
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { type ControlPlane, findTool, startControlPlane } from '@trivet/testing';
import { median, range } from '../median.js';
import { memoryIn, REPORT_MEMORY, seconds, trivetBin } from '../processes.js';
import { BACKENDS, type BackendName, populate } from './populate.js';
import { labels } from './shop.js';

/** A cluster with so many instances, and what was measured on it. */
interface Fleet {
  readonly plane: ControlPlane;
  readonly count: number;
  readonly planTimes: number[];
  readonly getTimes: number[];
  readonly memory: number[];
}

const SHOP_FILE = fileURLToPath(new URL('../../src/plan/shop.ts', import.meta.url));
const KINDS = 'configmaps,secrets,serviceaccounts,roles,rolebindings,networkpolicies,podtemplates';

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '5' }, instances: { type: 'string', default: '1000' } },
  allowPositionals: true,
});
const rounds = Number(values.rounds);
const instances = Number(values.instances);
const chosen = positionals.length > 0 ? (positionals as BackendName[]) : BACKENDS;
assert(rounds >= 1 && instances >= 20 && instances % 10 === 0, 'Give --rounds N, and --instances in tens from 20 up.');
assert(
  chosen.every((name) => BACKENDS.includes(name)),
  `Give any of: ${BACKENDS.join(', ')}.`,
);

const home = mkdtempSync(join(tmpdir(), 'trivet-bench-'));
process.on('exit', () => rmSync(home, { recursive: true }));
const kubectl = await findTool('kubectl', { onProgress: console.error });

async function run({ plane }: Fleet, program: string, args: readonly string[]): Promise<Buffer> {
  const env = { HOME: home, KUBECONFIG: plane.kubeconfig };
  return (await promisify(execFile)(program, args, { env, maxBuffer: 2 ** 30, encoding: 'buffer' })).stdout;
}

/** A time counts only if the plan has every instance, with the one update that it should have. */
async function timePlan(fleet: Fleet, backend: BackendName): Promise<void> {
  let stdout = '';
  const time = await seconds(async () => {
    const planning = run(fleet, process.execPath, [...REPORT_MEMORY, trivetBin, 'plan', SHOP_FILE, '-A']);
    // It exits with 1 if there are changes.
    stdout = String(await planning.catch((error) => (error.code === 1 ? error.stdout : Promise.reject(error))));
  });
  assert.equal(stdout.split('\n')[0], `${fleet.count} instances on ${backend} would change: 1 to update in each`);
  fleet.planTimes.push(time);
  fleet.memory.push(memoryIn(stdout));
}

async function timeGet(fleet: Fleet): Promise<void> {
  const selector = Object.entries(labels).map(([key, value]) => `--selector=${key}=${value}`);
  let stdout: Buffer | undefined;
  const time = await seconds(async () => {
    stdout = await run(fleet, kubectl, ['get', KINDS, '-A', ...selector, '-o=json']);
  });
  assert.equal(JSON.parse(String(stdout)).items.length, fleet.count * 10);
  fleet.getTimes.push(time);
}

function rowOf(backend: BackendName, fleet: Fleet, smallest: Fleet): string {
  // The first round fills the caches.
  const [planTimes, getTimes] = [fleet.planTimes.slice(1), fleet.getTimes.slice(1)];
  const ratios = planTimes.map((time, round) => time / (getTimes[round] ?? Number.NaN));
  const cells = [
    backend,
    fleet.count.toLocaleString('en'),
    `${median(planTimes).toFixed(2)} s`,
    `${median(getTimes).toFixed(2)} s`,
    `${median(ratios).toFixed(2)} (${range(ratios)})`,
    (median(planTimes) / median(smallest.planTimes.slice(1))).toFixed(1),
    `${Math.round(Math.max(...fleet.memory))} MB`,
  ];
  return `| ${cells.join(' | ')} |`;
}

async function measure(backend: BackendName): Promise<void> {
  const fleets: Fleet[] = [];
  try {
    for (const count of [instances / 10, instances]) {
      const plane = await startControlPlane({ onProgress: console.error });
      fleets.push({ plane, count, planTimes: [], getTimes: [], memory: [] });
      await populate(plane, backend, count);
    }
    for (let round = 0; round <= rounds; round++) {
      for (const fleet of fleets) {
        await timePlan(fleet, backend);
        await timeGet(fleet);
      }
    }
    for (const fleet of fleets) console.log(rowOf(backend, fleet, fleets[0] ?? fleet));
  } finally {
    await Promise.all(fleets.map(({ plane }) => plane.stop()));
  }
}

console.log(`${cpus().length} cores (${cpus()[0]?.model}), Node.js ${process.version}, medians of ${rounds} rounds\n`);
console.log('| Back end | Instances | plan | kubectl | plan / kubectl | Relative | Peak memory |');
console.log('|---|---|---|---|---|---|---|');
for (const backend of chosen) await measure(backend);
