import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

export interface Running {
  /** Aborts, with the end of the program's log as its reason, once the program is gone. */
  readonly exited: AbortSignal;
  kill(): Promise<void>;
}

/** A private folder and the programs that run in it. Neither outlives this process, however it ends. */
export interface Processes {
  readonly folder: string;
  start(program: string, args: readonly string[]): Running;
  close(): Promise<void>;
}

// No handler runs when a process is killed, but its pipes close. So a second process, which Ctrl-C does not reach,
// reads the ids of the running programs from a pipe and cleans up at its end.
const REAPER = `
let text = '';
process.stdin.on('data', (chunk) => { text += chunk; }).on('close', () => {
  for (const pid of JSON.parse(text.trim().split('\\n').pop() || '[]')) try { process.kill(pid, 'SIGKILL'); } catch {}
  require('node:fs').rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 10 });
});`;

export function openProcesses(): Processes {
  const folder = mkdtempSync(join(tmpdir(), 'trivet-cluster-'));
  const reaper = spawn(process.execPath, ['-e', REAPER, folder], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {},
  });
  const reaped = once(reaper, 'exit');
  reaper.stdin.on('error', () => {});
  const running = new Map<Running, number | undefined>();
  const report = (): boolean => reaper.stdin.write(`${JSON.stringify([...running.values()].filter(Boolean))}\n`);

  return {
    folder,
    start(program, args) {
      const log = join(folder, `${basename(program)}.log`);
      const output = openSync(log, 'w');
      // Only the settings of Go's runtime, as etcd would take its own from the environment, and the others proxies.
      const { GOGC, GOMAXPROCS, GOMEMLIMIT } = process.env;
      const env = { GOGC, GOMAXPROCS, GOMEMLIMIT };
      const child = spawn(program, args, { cwd: folder, detached: true, stdio: ['ignore', output, output], env });
      closeSync(output);

      const exit = new AbortController();
      const onGone = (why: string): void => {
        running.delete(handle);
        report();
        exit.abort(new Error(`${basename(program)} ${why}\n${tail(log)}`));
      };
      child.on('error', (error) => onGone(`did not start: ${error.message}`));
      child.on('exit', (code, signal) => onGone(`ended with ${signal ?? `code ${code}`}:`));

      const handle: Running = {
        exited: exit.signal,
        async kill() {
          if (exit.signal.aborted) return;
          child.kill('SIGKILL');
          await once(exit.signal, 'abort');
        },
      };
      running.set(handle, child.pid);
      report();
      return handle;
    },
    async close() {
      await Promise.all([...running.keys()].map((program) => program.kill()));
      reaper.stdin.end();
      await reaped;
    },
  };
}

function tail(log: string): string {
  try {
    return readFileSync(log, 'utf8').trimEnd().split('\n').slice(-8).join('\n');
  } catch {
    return '';
  }
}
