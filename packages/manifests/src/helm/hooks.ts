import { TrivetError } from '@trivet/core';
import type { Entry, PlainObject } from '../declare.js';
import { USE_FLUX } from './template.js';

/** What becomes of a chart's hooks. Its tests are always left out. */
export type HookPolicy = 'refuse' | 'skip' | 'include';

const eventsOf = ({ metadata }: PlainObject): string[] | undefined =>
  metadata.annotations?.['helm.sh/hook']?.split(',').map((event) => event.trim());

/** Hooks of one weight form a stage. Helm runs those of one weight in turn, by kind and name; here they run together. */
function byWeight(entries: readonly Entry[]): Entry[][] {
  const weightOf = ({ object }: Entry): number => Number(object.metadata.annotations?.['helm.sh/hook-weight']) || 0;
  const weights = [...new Set(entries.map(weightOf))].sort((a, b) => a - b);
  return weights.map((weight) => entries.filter((entry) => weightOf(entry) === weight));
}

/** The objects to declare, in stages that each wait for the one before. */
export function stagesOf(entries: readonly Entry[], policy: HookPolicy, id: string): Entry[][] {
  const ordinary = entries.filter(({ object }) => !eventsOf(object));
  const hooks = entries.filter(({ object }) => eventsOf(object)?.some((event) => !event.startsWith('test')));
  if (policy === 'skip' || hooks.length === 0) return [ordinary];
  if (policy !== 'include') {
    const list = hooks.map((hook) => `${hook.id} (${eventsOf(hook.object)})`).join(', ');
    const fix = `Pass hooks: 'include' to deploy install and upgrade hooks as resources, or hooks: 'skip'; or ${USE_FLUX}.`;
    throw new TrivetError('helm-hooks', `The chart has hooks, which only Helm can run: ${list}.`, { fix, id });
  }
  const on = (pattern: RegExp): Entry[] =>
    hooks.filter(({ object }) => eventsOf(object)?.some((event) => pattern.test(event)));
  const before = on(/^pre-(install|upgrade)$/);
  const after = on(/^post-(install|upgrade)$/).filter((hook) => !before.includes(hook));
  // Hooks may need the chart's CRDs and Namespaces, which would otherwise wait for them in turn.
  const ground = ordinary.filter(({ object }) => /^(CustomResourceDefinition|Namespace)$/.test(object.kind));
  const main = ordinary.filter((entry) => !ground.includes(entry));
  return [ground, ...byWeight(before), main, ...byWeight(after)].filter((stage) => stage.length > 0);
}
