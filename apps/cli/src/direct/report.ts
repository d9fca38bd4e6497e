import type { Deployed } from '@trivet/direct';
import { type Format, print, printData } from '../frame/output.js';
import { tally } from './style.js';

export async function printStatusValues(status: Deployed['status']): Promise<void> {
  if (Object.keys(status).length > 0) await printData({ status }, 'yaml');
}

/** The result of a deploy or a rollback, on stdout. */
export async function printDeployed(result: Deployed, format: Format | undefined): Promise<void> {
  if (format) return printData(result, format);
  const { name, namespace, revision, resources, pruned, left } = result;
  const counts = tally([
    ...resources.map(({ change }) => change),
    ...pruned.map(() => 'pruned'),
    ...left.map(() => 'left'),
  ]);
  print(`${name} in ${namespace} is at revision ${revision}: ${counts || 'no objects'}.\n`);
  await printStatusValues(result.status);
}
