import type { Composition } from '@trivet/core';
import { helmReleaseOf } from '../decide/refusals.js';
import { Comparison } from '../diff/comparison.js';
import type { DiffEntry } from '../diff/entry.js';
import { hookEntries, identitiesIn } from '../diff/hooks.js';
import { deployWriter, type LiveObjects, type Writer } from '../diff/writer.js';
import { traceOnCluster } from '../engine/trace-on-cluster.js';
import type { Instance } from '../identity.js';
import type { DiffOptions } from '../options.js';
import { type Context, Session } from '../session.js';
import { readRecord } from '../state/open.js';
import { concealStored } from '../state/stored-secrets.js';
import { checkComposition } from './checks.js';
import { instanceOf } from './locked.js';

export interface Diff extends Instance {
  /** Whether a deploy would, or might, change an object, or run a chart's hook. */
  readonly changed: boolean;
  readonly entries: readonly DiffEntry[];
}

export async function diff(context: Context, composition: Composition, options: DiffOptions): Promise<Diff> {
  const instance = instanceOf(context, options);
  const traced = await traceOnCluster(context, composition, instance, options);
  const session = new Session(context, instance, options);
  return session.run(async () => {
    const record = await readRecord(session);
    if (record) checkComposition(record, traced, options);
    if (record) await concealStored(session, record);
    for (const warning of traced.warnings) session.warn(warning);
    const setting = { session, record, expected: traced.expected, options };
    const writerFor = (objects: LiveObjects): Writer => deployWriter(setting, traced, objects);
    const comparison = new Comparison(session, traced, writerFor, options.redefinedKinds);
    const ofObjects = await comparison.run();
    await warnOfTakeover(session, comparison.live, ofObjects);
    const ofHooks = options.hooks === false ? [] : await hookEntries(session, record, comparison.releases, ofObjects);
    const entries = [...ofObjects, ...ofHooks];
    const isChange = ({ action }: DiffEntry): boolean => !['unchanged', 'skip', 'leave', 'run'].includes(action);
    const changed = ofHooks.length > 0 || ofObjects.some(isChange);
    return { ...instance, changed, entries };
  });
}

async function warnOfTakeover(session: Session, live: LiveObjects, entries: readonly DiffEntry[]): Promise<void> {
  const adopting = identitiesIn(entries.filter(({ action }) => action === 'adopt'));
  const fromHelm = [...adopting].flatMap((identity) => live.get(identity) ?? []).filter(helmReleaseOf);
  if (fromHelm.length === 0) return;
  const { previewTakeover } = await import('../releases/helm-takeover.js');
  const wanted = identitiesIn(entries);
  await previewTakeover(session, fromHelm, (identity) => wanted.has(identity));
}
