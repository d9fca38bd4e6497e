import { isDeepStrictEqual } from 'node:util';
import type { Client } from '@trivet/client';
import type { Manifest } from '@trivet/core';
import type { Staging } from '@trivet/core/backend';
import { failure, sleep } from '@trivet/direct/reading';
import { findAll } from '../existing.js';

const POLL_MS = 250;

/** The revision that stands for a template as it is now, if the controller has made it yet. */
async function findLatest(client: Client, staging: Staging, name: string): Promise<Manifest | undefined> {
  const [template] = await findAll(client, { ...staging.templateType, name });
  if (!template) {
    const { kind } = staging.templateType;
    throw failure('not-found', `There is no ${kind} ${name}.`, 'Install it again.');
  }
  const all = await findAll(client, staging.revisionType);
  const own = all.filter((revision) => staging.revisionOf(revision).template === name);
  own.sort((a, b) => staging.revisionOf(a).number - staging.revisionOf(b).number);
  const latest = own.at(-1);
  const isCurrent =
    latest && isDeepStrictEqual(staging.revisionOf(latest).content, staging.programOf(template).content);
  return isCurrent ? latest : undefined;
}

export interface Awaited {
  readonly signal: AbortSignal;
  /** Wait also until the controller can run it. */
  readonly isToRun: boolean;
  onWaiting?(reason: string): void;
}

/** Waits for the revision that stands for a template as it is now. */
export async function latestRevision(
  client: Client,
  staging: Staging,
  template: string,
  { signal, isToRun, onWaiting }: Awaited,
): Promise<Manifest> {
  for (;;) {
    const latest = await findLatest(client.with({ signal }), staging, template);
    const verdict = latest && staging.revisionOf(latest).verdict;
    if (latest && (!isToRun || verdict?.state === 'ready')) return latest;
    onWaiting?.(verdict?.reason ?? 'has no revision yet');
    await sleep(POLL_MS, signal);
  }
}
