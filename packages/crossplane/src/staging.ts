// Compositions, their revisions, and the composites that follow them or are pinned to one.
import type { JsonObject, Manifest } from '@trivet/core';
import type { Program, Staging } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import type { Typed } from '@trivet/core/kubernetes';
import { READY, type Verdict, waiting } from '@trivet/core/readiness';
import { conditionOf, currentCondition, hasStopped, isPaused, PAUSED, settingOf, withSettings } from './composite.js';
import { COMPOSITION, FUNCTION_INSTALLATION } from './emit/composition.js';
import { OWN_CONDITION } from './features.js';

function programOf({ spec }: Manifest): Program {
  const pipeline = (valueAt(spec, ['pipeline']) ?? []) as JsonObject[];
  return {
    serves: valueAt(spec, ['compositeTypeRef']) as Typed,
    runtimes: pipeline.map((step) => String(valueAt(step, ['functionRef', 'name']))),
    content: { spec: { pipeline } },
  };
}

function verdictOnRevision(revision: Manifest): Verdict {
  const valid = conditionOf(revision, 'ValidPipeline');
  return valid?.status === 'True' ? READY : waiting(valid?.message ?? 'Crossplane has not checked its Functions yet');
}

/**
 * Only `Synced` and `Ready` tell which generation they are about, and `TrivetReady` outlasts a reconcile that never
 * reached the function. So it is believed only where `Synced` shows that the function has answered.
 */
function verdictOn(composite: Manifest): Verdict | undefined {
  const synced = currentCondition(composite, 'Synced');
  if (!synced || hasStopped(composite)) return undefined;
  if (synced.status !== 'True') {
    const reason = synced.message ?? 'is not synced';
    return reason.includes('returned a fatal result') ? { state: 'failed', reason } : waiting(reason);
  }
  const ready = currentCondition(composite, 'Ready');
  if (ready?.status === 'True') return READY;
  const own = conditionOf(composite, OWN_CONDITION);
  const reason = own?.message ?? ready?.message ?? 'is not ready';
  return own?.reason === 'Failed' ? { state: 'failed', reason } : waiting(reason);
}

export const staging: Staging = {
  templateType: COMPOSITION,
  revisionType: { ...COMPOSITION, kind: 'CompositionRevision' },
  runtimeKind: FUNCTION_INSTALLATION,

  programOf,

  revisionOf: (revision) => ({
    ...programOf(revision),
    name: revision.metadata.name,
    template: revision.metadata.labels?.['crossplane.io/composition-name'] ?? '',
    number: Number(valueAt(revision.spec, ['revision'])),
    verdict: verdictOnRevision(revision),
  }),

  placementOf: (composite) => ({
    template: settingOf(composite, 'compositionRef', 'name') as string | undefined,
    revision: settingOf(composite, 'compositionRevisionRef', 'name') as string | undefined,
    isPinned: settingOf(composite, 'compositionUpdatePolicy') === 'Manual',
    isPaused: isPaused(composite),
    hasStopped: hasStopped(composite),
  }),

  placing(composite, { revision, isPinned, isPaused: pauses }) {
    const settings: JsonObject = {};
    if (revision !== undefined) settings.compositionRevisionRef = { name: revision };
    if (isPinned !== undefined) settings.compositionUpdatePolicy = isPinned ? 'Manual' : 'Automatic';
    const annotations: JsonObject = pauses === undefined ? {} : { [PAUSED]: pauses ? 'true' : null };
    return { metadata: { annotations }, ...withSettings(composite, settings) };
  },

  accepts(composite, revision) {
    const wanted = Object.entries(settingOf(composite, 'compositionRevisionSelector', 'matchLabels') ?? {});
    return wanted.every(([label, value]) => revision.metadata.labels?.[label] === value);
  },

  wasWell: (composite) => ['Synced', 'Ready'].every((type) => conditionOf(composite, type)?.status === 'True'),

  verdictOn,
};
