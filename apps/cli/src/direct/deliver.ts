import type { Deployed, DeployOptions } from '@trivet/direct';
import { type FlagValues, flag } from '../frame/flag.js';
import { dataOutputFlag } from '../frame/shared-flags.js';
import { type EngineInvocation, engineFlags, rolloutFlags, rolloutOptions, withEngine } from './engine.js';
import { printDeployed } from './report.js';
import type { Delivery } from './via.js';

/** The flags of every command that deploys. */
export const deliverFlags = {
  atomic: flag.boolean('On a failure, go back to the last good revision'),
  createNamespace: flag.boolean("Create the instance's namespace if it is missing"),
  ...rolloutFlags,
  ...engineFlags,
  ...dataOutputFlag,
};

/** Makes these deploys in order, and prints the result of the last. `plan` is given the context's namespace. */
export async function deliver(
  invocation: EngineInvocation & { readonly flags: FlagValues<typeof deliverFlags> },
  plan: (namespace: string) => Promise<readonly Delivery[]> | readonly Delivery[],
): Promise<void> {
  const { flags } = invocation;
  const options: Partial<DeployOptions> = {
    ...rolloutOptions(flags),
    atomic: flags.atomic,
    createNamespace: flags.createNamespace,
  };
  const result = await withEngine(invocation, async (direct, common) => {
    const deliveries = await plan(direct.namespace);
    let last: Deployed | undefined;
    for (const [index, { composition, ...instance }] of deliveries.entries()) {
      // What comes later needs what comes earlier, so only the last may go without waiting.
      const wait = options.wait || index < deliveries.length - 1;
      last = await direct.deploy(composition, { ...options, ...common, ...instance, wait });
    }
    return last;
  });
  if (result) await printDeployed(result, flags.output);
}
