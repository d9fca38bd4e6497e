// The program that `trivet crossplane package` bundles with the user's compositions.
import type { Composition } from '@trivet/core';
import { toClusterRole, toXrd } from '@trivet/crossplane';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { print } from '../frame/output.js';
import { runCommand } from '../frame/run.js';
import { serveFlags, serveUntilStopped } from './serving.js';

export type Description = { readonly defines: object } | { readonly code?: string; readonly error: string };

/** What each composition does on made-up specs, so that a bundle can be compared with its sources. */
export function describe(compositions: readonly Composition[]): Description[] {
  return compositions.map((composition) => {
    try {
      return { defines: [toXrd(composition), toClusterRole(composition)] };
    } catch (error) {
      return { code: (error as { code?: string }).code, error: (error as Error).message };
    }
  });
}

export async function main(compositions: readonly Composition[]): Promise<void> {
  const command = defineCommand({
    args: [],
    flags: { ...serveFlags, describe: flag.boolean('Print what is served, as JSON, and exit') },
    examples: [['Serve with mutual TLS', 'node --enable-source-maps function.mjs --tls-certs-dir /tls/server']],
    async run(invocation) {
      if (invocation.flags.describe) print(`${JSON.stringify(describe(compositions))}\n`);
      else await serveUntilStopped(compositions, invocation);
    },
  });
  const summary = `The Crossplane function for ${compositions.map(({ definition }) => definition.kind).join(', ')}`;
  process.exitCode = await runCommand('node function.mjs', summary, command, process.argv.slice(2));
}
