import type { Blocked } from '@trivet/core';
import { describeWait } from '@trivet/core/backend';
import { CliError } from './errors.js';
import { note } from './output.js';

/** Refuses a rendering that lacks objects. If a partial one was asked for, it lists them instead. */
export function reportBlocked(blocked: readonly Blocked[], isPartial: boolean, fix: string): void {
  if (blocked.length === 0) return;
  const list = blocked.map(({ id, waits }) => `\n  ${id} waits for ${waits.map(describeWait).join(', ')}`).join('');
  if (!isPartial) throw new CliError('unresolved', `Some values exist only in a cluster:${list}`, fix);
  note(`Left out:${list}`);
}
