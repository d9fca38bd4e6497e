import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';

/** The folder of all that Trivet caches. By the XDG specification, a variable that is empty or relative counts as unset. */
export function cacheHome(): string {
  const { TRIVET_CACHE_DIR, XDG_CACHE_HOME = '' } = process.env;
  if (TRIVET_CACHE_DIR) return resolve(TRIVET_CACHE_DIR);
  return join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), '.cache'), 'trivet');
}
