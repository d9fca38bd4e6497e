// Usage: node dist/kro/main.js [--rounds 7]
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { render } from '@trivet/core';
import type { Rgd } from '@trivet/kro';
import { parseYaml } from '@trivet/manifests/yaml';
import { median } from '../median.js';
import { fleet } from './fleet.js';

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '7' } } });

interface Lap {
  readonly emitting: number;
  readonly process: number;
  readonly yaml: string;
}

function lap(tool: 'trivet' | 'cdk8s', count: number): Lap {
  const args = [fileURLToPath(new URL('emit.js', import.meta.url)), tool, String(count)];
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  assert.equal(status, 0, stderr);
  return { emitting: Number(stderr), process: performance.now() - started, yaml: stdout };
}

// Both must describe the same objects. This also fills the compiler's cache.
const documents = ({ yaml }: Lap): unknown[] => parseYaml(yaml, 'output').map(({ value }) => value);
const { objects } = render(fleet(1000), { name: 'fleet', spec: { image: 'shop:1' } });
assert.deepEqual(documents(lap('cdk8s', 1000)), objects);
assert.equal((documents(lap('trivet', 1000))[0] as Rgd).spec.resources.length, objects.length);

const rounds = Array.from({ length: Number(values.rounds) }, () => ({
  small: lap('trivet', 100),
  trivet: lap('trivet', 1000),
  cdk8s: lap('cdk8s', 1000),
}));

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, medians of ${rounds.length} rounds\n`);
console.log('| Work | Trivet | Against | Ratio | Target |\n|---|---|---|---|---|');
for (const [title, part, other, target] of [
  ['Emit 1,000 resources, against cdk8s', 'emitting', 'cdk8s', 1],
  ['The same, whole process', 'process', 'cdk8s', 1],
  ['Emit 1,000 resources, against 100', 'emitting', 'small', 12],
] as const) {
  const [ours, theirs] = (['trivet', other] as const).map((who) =>
    median(rounds.map((round) => round[who][part])).toFixed(0),
  );
  const ratio = median(rounds.map((round) => round.trivet[part] / round[other][part]));
  console.log(`| ${title} | ${ours} ms | ${theirs} ms | ${ratio.toFixed(2)} | ${target} |`);
}
