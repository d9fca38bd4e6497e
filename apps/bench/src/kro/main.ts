// Usage: node dist/kro/main.js [--rounds 7]. Every figure is a whole process.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import type { Rgd } from '@trivet/kro';
import { parseYaml } from '@trivet/manifests/yaml';
import { median } from '../median.js';
import { withConditions } from './conditions.js';

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '7' } } });

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const TRIVET = pathOf('../../../cli/bin.js');
const FLEET = pathOf('../../src/kro/fleet.ts');

interface Lap {
  readonly milliseconds: number;
  readonly yaml: string;
}

function lap(args: readonly string[], size: number): Lap {
  const env = { ...process.env, BENCH_SIZE: String(size) };
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  assert.equal(status, 0, stderr);
  return { milliseconds: performance.now() - started, yaml: stdout };
}

const render = (): Lap => lap([TRIVET, 'render', FLEET], 1000);
const cdk8s = (): Lap => lap([pathOf('cdk8s.js'), '1000'], 1000);
const emit = (file: string, size: number) => (): Lap => lap([TRIVET, 'kro', 'emit', file], size);
const documents = ({ yaml }: Lap): unknown[] => parseYaml(yaml, 'output').map(({ value }) => value);

const folder = mkdtempSync(join(tmpdir(), 'trivet-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

function emitConditions(count: number): () => Lap {
  const file = join(folder, `conditions-${count}.ts`);
  writeFileSync(file, withConditions(count));
  return emit(file, count);
}

// All must describe the same objects. This also fills the compiler's cache.
assert.deepEqual(documents(render()), documents(cdk8s()));
assert.equal((documents(emit(FLEET, 1000)())[0] as Rgd).spec.resources.length, 1000);

const sizes = [10, 100, 200].map((count) => `${emitConditions(count)().yaml.length} for ${count}`);

const rows = [
  { title: 'Emit 100 independent ifs, against 10', ours: emitConditions(100), theirs: emitConditions(10), target: 3 },
  { title: 'Render 1,000 resources, against cdk8s', ours: render, theirs: cdk8s, target: 0.8 },
  { title: 'Emit 1,000 resources for kro, against 100', ours: emit(FLEET, 1000), theirs: emit(FLEET, 100), target: 12 },
];

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, medians of ${values.rounds} rounds\n`);
console.log('| Work | Trivet | Against | Ratio | Target |\n|---|---|---|---|---|');
for (const { title, ours, theirs, target } of rows) {
  const rounds = Array.from({ length: Number(values.rounds) }, () => ({
    ours: ours().milliseconds,
    theirs: theirs().milliseconds,
  }));
  const time = (who: 'ours' | 'theirs'): string => `${median(rounds.map((round) => round[who])).toFixed(0)} ms`;
  const ratio = median(rounds.map((round) => round.ours / round.theirs));
  console.log(`| ${title} | ${time('ours')} | ${time('theirs')} | ${ratio.toFixed(2)} | ${target} |`);
}
console.log(`\nBytes of the definition, by the number of ifs: ${sizes.join(', ')}`);
