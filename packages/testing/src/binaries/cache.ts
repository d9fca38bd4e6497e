import { existsSync } from 'node:fs';
import { mkdir, readdir, readlink, rename, rm, symlink } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Makes sure that the folder `entry` exists, filled by `fill`, which gets a path that does not exist yet.
 *
 * An entry appears by a rename, so it is whole or absent whoever races or dies. The lock only saves a second download.
 */
export async function cached(
  entry: string,
  fill: (folder: string) => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  await mkdir(dirname(entry), { recursive: true });
  const lock = `${entry}.lock`;
  while (!(await acquire(lock))) await sleep(100, undefined, { signal });

  const partial = `${entry}.partial-${process.pid}`;
  try {
    if (existsSync(entry)) return;
    await removeAbandoned(entry);
    await fill(partial);
    await rename(partial, entry).catch((error: unknown) => {
      if (!existsSync(entry)) throw error;
    });
  } finally {
    await rm(partial, { recursive: true, force: true });
    await rm(lock, { force: true });
  }
}

/** The lock is a link to its holder's process id: made and filled in one step. */
async function acquire(lock: string): Promise<boolean> {
  try {
    await symlink(String(process.pid), lock);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    const holder = await readlink(lock).catch(() => undefined);
    if (holder !== undefined && !isRunning(Number(holder))) await rm(lock, { force: true });
    return false;
  }
}

async function removeAbandoned(entry: string): Promise<void> {
  const prefix = `${basename(entry)}.partial-`;
  for (const name of await readdir(dirname(entry))) {
    if (name.startsWith(prefix) && !isRunning(Number(name.slice(prefix.length)))) {
      await rm(join(dirname(entry), name), { recursive: true, force: true });
    }
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
