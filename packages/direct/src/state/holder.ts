import { randomBytes } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { digest } from '../json.js';

/** Names the set of processes whose ids this one can see: one boot of one kernel, one namespace. Linux only. */
function processSpace(): string | undefined {
  try {
    return digest([readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'), readlinkSync('/proc/self/ns/pid')]);
  } catch {
    return undefined;
  }
}

/** Who runs this process, and where. */
export function localUser(): string {
  const user = process.env.USER ?? process.env.USERNAME;
  return `${user ? `${user}@` : ''}${hostname()}`;
}

/** Unique to one operation, and readable by whoever finds the lock taken. */
export function newHolder(): string {
  return `${localUser()} pid ${process.pid} [${processSpace() ?? ''}:${randomBytes(4).toString('hex')}]`;
}

export const holderName = (holder: string): string => holder.replace(/ \[\S*\]$/, '');

/** Whether the holder was a process on this machine that has certainly ended, so its lease need not be waited out. */
export function isDead(holder: string): boolean {
  const [, pid, space] = / pid (\d+) \[([\w-]+):\w+\]$/.exec(holder) ?? [];
  if (!space || space !== processSpace()) return false;
  try {
    // Signal 0 sends nothing: it only asks whether the process exists.
    return !process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
