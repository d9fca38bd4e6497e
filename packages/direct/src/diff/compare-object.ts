import { hasStatus, type KubeObject } from '@trivet/client';
import type { Path } from '@trivet/core';
import { valueAt } from '@trivet/core/backend';
import { isIntact, only, ourFields } from '../cluster/managed-fields.js';
import { about } from '../errors.js';
import { describe, PART_OF, plainRef } from '../identity.js';
import { digest } from '../json.js';
import type { ConflictOptions } from '../options.js';
import type { Session } from '../session.js';
import type { InstanceRecord, Member } from '../state/format.js';
import type { Resolved } from '../state/revisions.js';
import type { DiffEntry } from './entry.js';
import { type Forecast, forecast } from './forecast.js';
import { present, UNKNOWN, withValue } from './present.js';

/** What is the same for every object of one diff. */
export interface Setting {
  readonly session: Session;
  readonly record: InstanceRecord | undefined;
  readonly expected: readonly Member[];
  readonly options: ConflictOptions;
}

export interface Subject {
  /** As far as it is known. */
  readonly resolved: Resolved;
  readonly unknown: readonly Path[];
  readonly member: Member;
  /** The record's entry. */
  readonly known: Member | undefined;
  readonly live: KubeObject | undefined;
  /** The same deploy changes its CRD first, so the server's present schema is not the one that counts. */
  readonly isRedefined: boolean;
}

export interface Compared {
  readonly action: DiffEntry['action'];
  /** The object after the deploy, if that can be told now. */
  readonly outlook: KubeObject | undefined;
  /** To be called last, when every secret value has been met. */
  entry(): DiffEntry;
}

export async function compareObject(
  { session, record, expected, options }: Setting,
  subject: Subject,
): Promise<Compared> {
  const { resolved, unknown, member, known, live } = subject;
  const { id, manifest } = resolved;
  const object = plainRef(member);
  for (const path of known?.sensitive ?? []) session.masker.conceal(valueAt(live, path));

  const isAsApplied = unknown.length === 0 && known?.hash === digest(manifest);
  if (isAsApplied && live && record?.phase === 'deployed' && isIntact(known, live)) {
    return { action: 'unchanged', outlook: live, entry: () => ({ id, object, action: 'unchanged' }) };
  }
  if (isAsApplied && !live && known.finalStatus) {
    const entry = (): DiffEntry => ({ id, object, action: 'unchanged', note: 'finished, and was removed by its TTL' });
    return { action: 'unchanged', outlook: { ...manifest, status: known.finalStatus }, entry };
  }

  // The server is asked with the present value in place of each unknown one.
  const filled = unknown.reduce((rest, path) => withValue(rest, path, valueAt(live, path)), manifest);
  const outcome = await session
    .limit(() => forecast(session, { ...resolved, manifest: filled }, live, known, expected, options))
    .catch((error): Forecast => {
      const mayBeRight = (unknown.length > 0 || subject.isRedefined) && hasStatus(error, 400, 422, 500);
      if (!mayBeRight) throw about(id, `apply ${describe(object)}`, error);
      return { action: live ? 'update' : 'create' };
    });
  const before = outcome.after ? live : live && declaredPart(live);
  const after = unknown.reduce((rest, path) => withValue(rest, path, UNKNOWN), outcome.after ?? manifest);
  const isSame =
    live?.metadata.labels?.[PART_OF] === session.setId && present(before, after, [], String).fields?.length === 0;
  const action = outcome.action === 'update' && isSame ? 'unchanged' : outcome.action;
  if (action === 'unchanged' || action === 'skip')
    return { action, outlook: live, entry: () => ({ id, object, action }) };

  const { refusal } = outcome;
  return {
    action,
    outlook: unknown.length === 0 ? outcome.after : undefined,
    entry: () => ({
      id,
      object,
      action,
      drift: record?.phase === 'deployed' && known?.uid !== undefined && !(live && isIntact(known, live)),
      refusal: refusal && session.mask(`${refusal.problem}\n${refusal.fix}`),
      ...present(before, after, [...resolved.sensitive, ...(known?.sensitive ?? [])], session.mask),
    }),
  };
}

/** The live object without the server's defaults, which a manifest that has had no dry run lacks too. */
function declaredPart(live: KubeObject): KubeObject {
  const { apiVersion, kind } = live;
  const { name, namespace } = live.metadata;
  const declared = only(live, ourFields(live)?.fieldsV1) as Partial<KubeObject>;
  return { apiVersion, kind, ...declared, metadata: { name, ...(namespace && { namespace }), ...declared.metadata } };
}
