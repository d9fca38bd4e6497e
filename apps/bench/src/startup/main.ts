// Usage: node dist/startup/main.js [--rounds 60]
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { median } from '../median.js';

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '60' } } });
const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const trivet = fileURLToPath(new URL('bin.js', import.meta.resolve('@trivet/cli/package.json')));

const empty = { title: 'An empty ES module', args: [beside('empty.js')], target: undefined };
const programs = [
  empty,
  { title: "`node -e ''`, without the module loader", args: ['-e', ''], target: undefined },
  { title: 'Importing `core` and `kinds`', args: [beside('imports.js')], target: 1.5 },
  { title: '`trivet --help`', args: [trivet, '--help'], target: 2 },
];

function milliseconds(args: readonly string[]): number {
  const start = performance.now();
  // No environment: a variable such as NODE_EXTRA_CA_CERTS slows every start alike, and would flatter the ratios.
  execFileSync(process.execPath, args, { env: {} });
  return performance.now() - start;
}

// Each round runs every program once, so that a change in load falls on all of them.
const rounds = Array.from({ length: Number(values.rounds) }, () => programs.map(({ args }) => milliseconds(args)));

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, medians of ${rounds.length} rounds\n`);
console.log('| Program | Time | Ratio | Target |\n|---|---|---|---|');
for (const [index, { title, target }] of programs.entries()) {
  const time = median(rounds.map((round) => round[index] ?? Number.NaN));
  const ratio = median(rounds.map((round) => (round[index] ?? Number.NaN) / (round[0] ?? Number.NaN)));
  console.log(`| ${title} | ${time.toFixed(1)} ms | ${ratio.toFixed(2)} | ${target ?? ''} |`);
  if (target !== undefined && !(ratio <= target)) process.exitCode = 1;
}
