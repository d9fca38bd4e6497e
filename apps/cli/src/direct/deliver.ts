import type { Deployed, Direct } from '@trivet/direct';
import type { InstallOptions } from '@trivet/fleet';
import { type FlagValues, flag } from '../frame/flag.js';
import { dataOutputFlag } from '../frame/shared-flags.js';
import { type EngineInvocation, engineFlags, rolloutFlags, rolloutOptions, withEngine } from './engine.js';
import { printDeployed } from './report.js';

/** The flags of every command that deploys. */
export const deliverFlags = {
  atomic: flag.boolean('On a failure, go back to the last good revision'),
  createNamespace: flag.boolean("Create the instance's namespace if it is missing"),
  ...rolloutFlags,
  ...engineFlags,
  ...dataOutputFlag,
};

export function deliverOptions(flags: FlagValues<typeof deliverFlags>): Omit<InstallOptions, 'onEvent' | 'confirm'> {
  return { ...rolloutOptions(flags), atomic: flags.atomic, createNamespace: flags.createNamespace };
}

/** Runs a deploy with the options that these flags stand for, shows its progress, and prints its result. */
export async function deliver(
  invocation: EngineInvocation & { readonly flags: FlagValues<typeof deliverFlags> },
  deploy: (cluster: Direct, options: InstallOptions) => Promise<Deployed | undefined>,
): Promise<void> {
  const { flags } = invocation;
  const options = deliverOptions(flags);
  const result = await withEngine(invocation, (cluster, common) => deploy(cluster, { ...options, ...common }));
  if (result) await printDeployed(result, flags.output);
}
