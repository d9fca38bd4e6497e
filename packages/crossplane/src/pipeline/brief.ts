// Keeps messages short enough for a condition or an event.
import type { Wait } from '@trivet/core';
import { describeWait } from '@trivet/core/backend';

export const bounded = (text: string, length = 4000): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;

export function firstOf<T>(items: readonly T[], count: number, describe: (item: T) => string): string[] {
  const rest = items.length > count ? [`and ${items.length - count} more`] : [];
  return [...items.slice(0, count).map(describe), ...rest];
}

export const describeWaits = (waits: readonly Wait[]): string => firstOf(waits, 3, describeWait).join(', ');
