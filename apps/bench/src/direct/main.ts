// Usage: node dist/direct/main.js [--rounds 5] [create] [distant] [redeploy] [chain] [scale] [diff]
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { createClient, type KubeObject } from '@trivet/client';
import { startControlPlane } from '@trivet/testing';
import { median, range } from '../median.js';
import { seconds } from '../processes.js';
import { slowLink } from './slow-link.js';
import { type Place, type Tool, Tools, type Work } from './tools.js';

interface Race {
  readonly title: string;
  readonly work: Work;
  readonly tools: readonly Tool[];
  readonly target: number;
  readonly roundTripMs?: number;
  readonly again?: true;
}

const thousand: Work = { shape: 'config-maps', count: 1000 };
const all: Tool[] = ['trivet', 'kubectl', 'helm'];
const races: Record<string, Race> = {
  create: { title: 'Create 1,000 ConfigMaps', work: thousand, tools: all, target: 0.45 },
  distant: { title: 'The same with a 20 ms round trip', work: thousand, tools: all, target: 0.2, roundTripMs: 20 },
  redeploy: { title: 'Redeploy 1,000, nothing changed', work: thousand, tools: all, target: 0.15, again: true },
  // Helm cannot make one Deployment wait for another.
  chain: {
    title: 'Chain of 10 Deployments',
    work: { shape: 'chain', count: 10 },
    tools: ['trivet', 'kubectl'],
    target: 0.9,
  },
};

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '5' } },
  allowPositionals: true,
});
const rounds = Number(values.rounds);
const known = [...Object.keys(races), 'scale', 'diff'];
const chosen = positionals.length > 0 ? positionals : known;
assert(rounds >= 1 && chosen.every((name) => known.includes(name)), `Give --rounds N and any of: ${known.join(', ')}.`);

const folder = mkdtempSync(join(tmpdir(), 'trivet-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const tools = await Tools.find(folder);
const cluster = await startControlPlane({ onProgress: console.error });
const client = await createClient({ kubeconfig: cluster.kubeconfig });

let namespaces = 0;
async function freshPlace(kubeconfig = cluster.kubeconfig): Promise<Place> {
  const namespace = `bench-${++namespaces}`;
  await client.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
  return { kubeconfig, namespace };
}

/** A time counts only if the objects are there. */
async function deployed({ shape, count }: Work, { namespace }: Place): Promise<KubeObject[]> {
  const type =
    shape === 'chain' ? { apiVersion: 'apps/v1', kind: 'Deployment' } : { apiVersion: 'v1', kind: 'ConfigMap' };
  const items = (await client.list({ ...type, namespace })).items.filter(({ metadata }) =>
    metadata.name.startsWith('bench-'),
  );
  assert.equal(items.length, count);
  if (shape === 'chain')
    assert(items.every(({ status }) => (status as { availableReplicas?: number }).availableReplicas === 1));
  return items;
}

async function lap(tool: Tool, { work, again }: Race, place: Place): Promise<number> {
  const deploy = (): Promise<void> => tools.deploy(tool, work, place);
  const before = again && (await deploy().then(() => deployed(work, place)));
  const time = await seconds(deploy);
  const after = await deployed(work, place);
  if (before && tool === 'trivet') {
    assert.deepEqual(after, before, 'no member is written');
    await client.patch(
      { apiVersion: 'v1', kind: 'ConfigMap', name: 'bench-map-0', ...place },
      { data: { index: 'drifted' } },
    );
    await deploy();
    assert.deepEqual((await deployed(work, place))[0]?.data, before[0]?.data, 'drift is repaired');
  }
  return time;
}

async function race(entry: Race): Promise<string> {
  const { title, work, target, roundTripMs } = entry;
  const { kubeconfig, server } = cluster;
  const route = roundTripMs ? tools.reroute(kubeconfig, server, await slowLink(server, roundTripMs)) : kubeconfig;
  // Each tool fills its caches first: kubectl and Helm of discovery, Trivet of the compiled file.
  const small = { ...work, count: 1 };
  await Promise.all([tools.prepare(work), tools.prepare(small)]);
  for (const tool of entry.tools) await tools.deploy(tool, small, await freshPlace(route));

  const times: Record<Tool, number[]> = { trivet: [], kubectl: [], helm: [] };
  for (let round = 0; round < rounds; round++) {
    const first = round % entry.tools.length;
    for (const tool of [...entry.tools.slice(first), ...entry.tools.slice(0, first)]) {
      times[tool].push(await lap(tool, entry, await freshPlace(route)));
    }
  }
  const ratios = times.trivet.map((time, round) => time / (times.kubectl[round] ?? Number.NaN));
  const cells = all.map((tool) => (times[tool].length > 0 ? `${median(times[tool]).toFixed(2)} s` : ''));
  return `| ${[title, ...cells, `${median(ratios).toFixed(2)} (${range(ratios)})`, target].join(' | ')} |`;
}

async function scale(): Promise<string> {
  const sizes = [1000, 10_000].map((count) => ({ count, times: [] as number[], memory: [] as number[] }));
  await tools.deploy('trivet', { ...thousand, count: 1 }, await freshPlace());
  for (let round = 0; round < Math.min(rounds, 3); round++) {
    for (const { count, times, memory } of sizes) {
      const [work, place] = [{ ...thousand, count }, await freshPlace()];
      times.push(await seconds(async () => memory.push(await tools.memory(work, place))));
      await deployed(work, place);
    }
  }
  const base = median(sizes[0]?.times ?? []);
  const rows = sizes.map(({ count, times, memory }) => {
    const cells = [count.toLocaleString('en'), `${median(times).toFixed(2)} s`, (median(times) / base).toFixed(1)];
    return `| ${cells.join(' | ')} | ${Math.round(Math.max(...memory))} MB |`;
  });
  return ['', '| ConfigMaps | Time | Relative | Peak memory |', '|---|---|---|---|', ...rows].join('\n');
}

/** The times of a text diff, for each size. One counts only if every change is shown. */
async function diffTimes(shape: Work['shape'], counts: readonly number[], change: RegExp): Promise<number[][]> {
  const sizes = [];
  for (const count of counts) {
    const [work, place] = [{ shape, count }, await freshPlace()];
    await tools.deploy('trivet', work, place);
    sizes.push({ work, place, times: [] as number[] });
  }
  for (let round = 0; round < rounds; round++) {
    for (const { work, place, times } of sizes) {
      times.push(
        await seconds(async () => assert.equal((await tools.diff(work, place)).match(change)?.length, work.count)),
      );
    }
  }
  return sizes.map(({ times }) => times);
}

async function diffGrowth(): Promise<string> {
  const row = (title: string, [small = [], large = []]: number[][], target: string): string => {
    const ratios = large.map((time, round) => time / (small[round] ?? Number.NaN));
    const times = [small, large].map((each) => `${median(each).toFixed(2)} s`);
    return `| ${[title, ...times, `${median(ratios).toFixed(1)} (${range(ratios)})`, target].join(' | ')} |`;
  };
  return [
    '',
    '| Text diff | Small | Ten times that | Relative | Target |',
    '|---|---|---|---|---|',
    row('1,000 changed lines', await diffTimes('lines', [1000, 10_000], /^ {2}\+ .*at version 2$/gm), '3'),
    row('200 changed Secrets', await diffTimes('secrets', [200, 2000], /^ {2}\+ .*\*\*\* \(after\)/gm), 'Linear'),
  ].join('\n');
}

function run(name: string): Promise<string> {
  if (races[name]) return race(races[name]);
  return name === 'scale' ? scale() : diffGrowth();
}

try {
  console.log(
    `${cpus().length} cores (${cpus()[0]?.model}), Node.js ${process.version}, medians of ${rounds} rounds\n`,
  );
  console.log('| Work | Trivet | kubectl | Helm | Trivet / kubectl | Target |\n|---|---|---|---|---|---|');
  for (const name of chosen) console.log(await run(name));
} finally {
  client.close();
  await cluster.stop();
}
