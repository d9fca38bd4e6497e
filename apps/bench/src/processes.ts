// What the benchmarks share that time whole processes.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export const trivetBin = join(dirname(createRequire(import.meta.url).resolve('@trivet/cli/package.json')), 'bin.js');

/** These arguments make Node.js say, as it exits, the most memory that it held. */
export const REPORT_MEMORY = [
  '--import',
  `data:text/javascript,process.on('exit',()=>console.log('maxRSS',process.resourceUsage().maxRSS))`,
];

/** Reads that report, in MB. */
export const memoryIn = (stdout: string): number => (Number(/maxRSS (\d+)/.exec(stdout)?.[1]) * 1024) / 1e6;

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}
