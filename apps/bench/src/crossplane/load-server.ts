import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export interface Server {
  readonly port: number;
  /** Of the server and its workers together. */
  residentMegabytes(): number;
  stop(): Promise<void>;
}

/** Runs `trivet crossplane serve` of a built checkout, on that checkout's own tree composition. */
export async function startServer(checkout: string): Promise<Server> {
  const command = [join(checkout, 'apps/cli/bin.js'), 'crossplane', 'serve', 'apps/bench/src/crossplane/tree.ts'];
  const child = spawn(process.execPath, [...command, '--insecure', '--address', '127.0.0.1:0'], {
    cwd: checkout,
    stdio: ['ignore', 'inherit', 'pipe'],
  });
  const exited = once(child, 'exit');

  // The first line of the log names the port.
  const log = createInterface({ input: child.stderr });
  const [firstLine] = await Promise.race([once(log, 'line'), exited]);
  assert.match(String(firstLine), /"port":/, `The server of ${checkout} did not start. Is it built?`);

  return {
    port: JSON.parse(firstLine).port,
    residentMegabytes() {
      const pid = String(child.pid);
      const listing = execFileSync('ps', ['-o', 'rss=', '--pid', pid, '--ppid', pid], { encoding: 'utf8' });
      const kibibytes = listing.trim().split('\n').map(Number);
      return Math.round((kibibytes.reduce((sum, each) => sum + each) * 1024) / 1e6);
    },
    async stop() {
      child.kill();
      await exited;
    },
  };
}
