import { type Manifest, TrivetError } from '@trivet/core';
import type { Hook, HookEvent } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import { type Entry, entriesOf, type SetOptions, shortId } from '../declare.js';
import type { ParsedManifest } from '../yaml/read.js';
import { withValue } from './fields.js';
import { USE_FLUX } from './options.js';

const annotation = (object: unknown, name: string): unknown =>
  valueAt(object, ['metadata', 'annotations', `helm.sh/${name}`]);

/** Helm reads these lists without regard to case or blanks. */
function listIn(object: unknown, name: string): string[] | undefined {
  const text = annotation(object, name);
  return typeof text === 'string' ? text.split(',').map((item) => item.trim().toLowerCase()) : undefined;
}

/** Nothing for an ordinary object. */
export const eventsOf = (object: unknown): string[] | undefined => listIn(object, 'hook');

export const isTest = ({ manifest }: ParsedManifest): boolean =>
  eventsOf(manifest)?.every((event) => event.startsWith('test')) ?? false;

const isEvent = (event: string): event is HookEvent => /^(pre|post)-(install|upgrade|rollback|delete)$/.test(event);

function weightOf({ object }: Entry): number {
  const weight = String(annotation(object, 'hook-weight'));
  return /^[-+]?\d+$/.test(weight) ? Number(weight) : 0;
}

/** A hook may leave its name to the server. One that is the same each time lets the next run take the last one's place. */
function named(hook: ParsedManifest): ParsedManifest {
  const { name, generateName, ...metadata } = (hook.manifest.metadata ?? {}) as Record<string, unknown>;
  if (name || typeof generateName !== 'string') return hook;
  return withValue(hook, ['manifest', 'metadata'], { ...metadata, name: `${generateName}hook` });
}

/** One by one, since hooks for different events may well have the same name. */
export const hookEntriesOf = (hooks: readonly ParsedManifest[], options: SetOptions): Entry[] =>
  hooks.flatMap((hook) => entriesOf([named(hook)], options));

function listOf(hooks: readonly Entry[]): string {
  const names = hooks.map(({ id, object }) => `${id} (${eventsOf(object)})`);
  return names.sort().join(', ');
}

export function hooksRefusal(hooks: readonly Entry[]): TrivetError {
  const problem = `The chart has hooks, which only Helm or a direct deploy can run: ${listOf(hooks)}.`;
  const fix = `Pass hooks: 'include' to deploy install and upgrade hooks as resources, or hooks: 'skip'; or ${USE_FLUX}.`;
  return new TrivetError('helm-hooks', problem, { fix });
}

/** In Helm's order: by weight, then by name, and then as it printed them, which is by kind. */
export function hooksToRun(entries: readonly Entry[], scopeId: string): Hook[] {
  const nameOf = ({ object }: Entry): string => object.metadata.name;
  const byName = (a: Entry, b: Entry): number => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b));
  const sorted = entries.toSorted((a, b) => weightOf(a) - weightOf(b) || byName(a, b));
  return sorted.map(({ object }) => ({
    id: `${scopeId}/hook/${shortId(object.kind, object.metadata.name)}`,
    events: (eventsOf(object) ?? []).filter(isEvent),
    deletePolicies: listIn(object, 'hook-delete-policy') ?? ['before-hook-creation'],
    manifest: object as Manifest,
  }));
}

/** Hooks of one weight form a stage. Helm runs those of one weight in turn, by kind and name; here they run together. */
function byWeight(entries: readonly Entry[]): Entry[][] {
  const weights = [...new Set(entries.map(weightOf))].sort((a, b) => a - b);
  return weights.map((weight) => entries.filter((entry) => weightOf(entry) === weight));
}

const isOn = (when: 'pre' | 'post', object: unknown): boolean =>
  (eventsOf(object) ?? []).some((event) => event === `${when}-install` || event === `${when}-upgrade`);

export const isIncludable = ({ manifest }: ParsedManifest): boolean => isOn('pre', manifest) || isOn('post', manifest);

/** For `hooks: 'include'`: the objects in stages that each wait for the one before. */
export function stagesOf(entries: readonly Entry[]): Entry[][] {
  const ordinary = entries.filter(({ object }) => !eventsOf(object));
  const before = entries.filter(({ object }) => isOn('pre', object));
  const after = entries.filter(({ object }) => isOn('post', object) && !isOn('pre', object));
  // Hooks may need the chart's CRDs and Namespaces, which would otherwise wait for them in turn.
  const ground = ordinary.filter(({ object }) => /^(CustomResourceDefinition|Namespace)$/.test(object.kind));
  const main = ordinary.filter((entry) => !ground.includes(entry));
  return [ground, ...byWeight(before), main, ...byWeight(after)].filter((stage) => stage.length > 0);
}
