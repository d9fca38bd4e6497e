import { dirname, isAbsolute, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { locate } from '@trivet/core/tracing';

/** The folder of the user's file that is running. Relative paths start there, as imports do. */
export function callerFolder(): string {
  const file = locate(new Error())?.file;
  return file && isAbsolute(file) ? dirname(file) : process.cwd();
}

export const pathOf = (location: string, folder: string): string =>
  location.startsWith('file:') ? fileURLToPath(location) : resolve(folder, location);
