import type { Deployed } from '@trivet/direct';
import { type Format, print, printData } from '../frame/output.js';
import { tally } from './style.js';

export async function printStatusValues(status: Deployed['status']): Promise<void> {
  if (Object.keys(status).length > 0) await printData({ status }, 'yaml');
}

/** Such as `2 created, 1 pruned`. */
export function tallyOfDeployed({ resources, pruned, left }: Deployed): string {
  const words = [...resources.map(({ change }) => change), ...pruned.map(() => 'pruned'), ...left.map(() => 'left')];
  return tally(words) || 'no objects';
}

/** The result of a deploy or a rollback, on stdout. */
export async function printDeployed(result: Deployed, format: Format | undefined): Promise<void> {
  if (format) return printData(result, format);
  const { name, namespace, revision } = result;
  print(`${name} in ${namespace} is at revision ${revision}: ${tallyOfDeployed(result)}.\n`);
  await printStatusValues(result.status);
}
