import { dirname, isAbsolute, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { here, locate } from '@trivet/core/tracing';

/** An error's stack has ten frames, which Trivet's own can fill. */
const STACK_DEPTH = 100;

/** The folder of the user's file that is running. Relative paths start there, as imports do. */
export function callerFolder(): string {
  const file = locate(here(STACK_DEPTH))?.file;
  return file && isAbsolute(file) ? dirname(file) : process.cwd();
}

export const pathOf = (location: string, folder: string): string =>
  location.startsWith('file:') ? fileURLToPath(location) : resolve(folder, location);
