// Usage: node dist/import/main.js CRDS [--rounds 11] [--work DIR]. Every figure is a whole process.
// CRDS is the folder package/crds of provider-upjet-aws. What is imported into DIR is used again by the next run.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { median } from '../median.js';

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '11' }, work: { type: 'string' } },
  allowPositionals: true,
});
const [crds] = positionals;
assert(crds, 'Name the folder with the CRDs of provider-upjet-aws.');

const TRIVET = fileURLToPath(new URL('../../../cli/bin.js', import.meta.url));
const GROUP = 's3.aws.m.upbound.io';

const scratch = mkdtempSync(join(tmpdir(), 'trivet-bench-'));
process.once('exit', () => rmSync(scratch, { recursive: true }));
const work = resolve(values.work ?? scratch);

function trivet(args: readonly string[], cache: string = scratch): string {
  const env = { ...process.env, TRIVET_CACHE_DIR: cache };
  const { status, stdout, stderr } = spawnSync(process.execPath, [TRIVET, ...args], { env, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
  return stdout;
}

/** Imports the source, and writes a composition of one bucket that takes its factory from the index. */
function prepare(name: string, source: string): { file: string; kinds: number } {
  const index = join(work, name, 'index.ts');
  if (!existsSync(index)) trivet(['import', source, '--out', join(work, name), '--timeout', '0']);
  const lines = readFileSync(index, 'utf8').match(/^export .*/gm) ?? [];
  const factory = lines.find((line) => line.includes(`/${GROUP}/bucket.js`))?.match(/(\w+) \}/)?.[1];
  const file = join(work, `${name}.ts`);
  const code = `import { compose } from '@trivet/core';
    import { z } from 'zod';
    import { ${factory} as bucket } from './${name}/index.js';

    export default compose({ apiVersion: 'example.com/v1', kind: 'Store', spec: z.object({}) }, () => {
      bucket('files', { spec: { forProvider: { region: 'eu-west-1' } } });
    });`;
  writeFileSync(file, code);
  return { file, kinds: lines.length };
}

const all = prepare('all', crds);
const one = prepare('one', join(crds, `${GROUP}_buckets.yaml`));

// Both must give the same object. This also fills the warm cache.
assert.equal(trivet(['render', all.file]), trivet(['render', one.file]));

function millisecondsFor(file: string, cache: string): number {
  const started = performance.now();
  trivet(['render', file], cache);
  return performance.now() - started;
}

const rows = [
  { title: 'Render a bucket, warm', cache: () => scratch, target: 1.5 },
  { title: 'Render a bucket, cold', cache: () => mkdtempSync(join(scratch, 'cold-')), target: 3 },
];

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, medians of ${values.rounds} rounds\n`);
console.log(`| Work | ${all.kinds} kinds | ${one.kinds} kind | Ratio | Target |\n|---|---|---|---|---|`);
for (const { title, cache, target } of rows) {
  const many: number[] = [];
  const few: number[] = [];
  const ratios: number[] = [];
  for (let round = 0; round < Number(values.rounds); round++) {
    const withAll = millisecondsFor(all.file, cache());
    const withOne = millisecondsFor(one.file, cache());
    many.push(withAll);
    few.push(withOne);
    ratios.push(withAll / withOne);
  }
  const times = [many, few].map((each) => `${median(each).toFixed(0)} ms`);
  console.log(`| ${title} | ${times.join(' | ')} | ${median(ratios).toFixed(2)} | ${target} |`);
}
