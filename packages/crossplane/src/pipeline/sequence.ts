import { type Manifest, TrivetError } from '@trivet/core';
import { identityKey, identityOf } from '@trivet/core/kubernetes';
import { judge, readinessFor } from '@trivet/core/readiness';
import type { PipelineOptions } from '../options.js';
import type { Resource, State } from '../protocol.js';
import { digestOf } from './digest.js';
import type { Existing, Observed } from './hydrate.js';
import { lastApplied } from './last-applied.js';
import { leftoversToKeep, refuseSuccessors } from './leftovers.js';
import type { Standing } from './resolve.js';

interface Inputs {
  readonly observed: Observed;
  readonly earlier: State['resources'];
  readonly standings: readonly Standing[];
  readonly usages: readonly Manifest[];
  /** Crossplane will discard this response, so it must not be a fatal one. */
  readonly provisional: boolean;
  readonly options: PipelineOptions;
}

export interface Sequenced {
  /** All desired resources by key, those of earlier steps included. */
  readonly resources: Map<string, Resource>;
  /** What is no longer declared, or not known to be, but stays. */
  readonly kept: readonly Existing[];
  /** How many Usages Crossplane has not yet put into effect. */
  readonly idleUsages: number;
}

/** Decides what is sent: what is resolved, what is held as it was, and under which key. */
export function sequence({ observed, earlier = {}, standings, usages, provisional, options }: Inputs): Sequenced {
  const resources = new Map(Object.entries(earlier));

  const send = (id: string, wanted: Manifest, existing: Existing | undefined, ready: boolean): void => {
    // Crossplane ignores a new name under a key that it has observed, so a new object needs an unused key.
    let key = existing?.key ?? id;
    while (!existing && (resources.has(key) || observed.byKey.has(key)))
      key += `~${digestOf(identityOf(wanted)).slice(0, 6)}`;
    resources.set(key, { resource: wanted, ready });
  };
  const hold = ({ key, object }: Existing, ready: boolean): void => {
    const resource = lastApplied(object) ?? (provisional ? object : undefined);
    if (!resource) {
      const problem = `${object.kind} ${object.metadata.name} must stay as it is, but does not record what Crossplane applied.`;
      const fix = 'Nothing changes until what it waits for is ready. Do not strip metadata.managedFields from it.';
      throw new TrivetError('cannot-hold', problem, { fix, id: key, source: undefined });
    }
    resources.set(key, { resource, ready });
  };

  for (const { member, existing, wanted, verdict } of standings) {
    if (!wanted && !existing) continue;
    const rival = observed.earlier.size > 0 && member.identity && observed.earlier.get(identityKey(member.identity));
    if (rival) {
      const problem = `An earlier step of the pipeline composes the same object, as ${rival}.`;
      const fix = 'Give one of them another name, or read that one as an external.';
      throw new TrivetError('name-collision', problem, { fix, id: member.id, site: member.declaration.site });
    }
    if (wanted) send(member.id, wanted, existing, verdict.state === 'ready');
    else if (existing) hold(existing, verdict.state === 'ready');
  }

  let idleUsages = 0;
  for (const usage of usages) {
    const existing = observed.find(identityOf(usage));
    const isReady = judge(readinessFor(usage), existing?.object).state === 'ready';
    if (!isReady) idleUsages++;
    send(`usage:${usage.metadata.name}`, usage, existing, isReady);
  }

  const unclaimed = [...observed.byKey.values()].filter(({ key }) => !resources.has(key));
  const kept = leftoversToKeep(unclaimed, standings, options);
  if (!provisional) refuseSuccessors(kept, standings);
  for (const leftover of kept) hold(leftover, true);
  return { resources, kept, idleUsages };
}
