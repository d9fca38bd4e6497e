// A manifest often leaves a field empty for a controller to fill in: `caBundle: ""`, an empty `tls.crt`, the `rules:
// []` of an aggregated role. Once that has happened the field is the controller's. It is not sent again, and is no
// drift.
import { isDeepStrictEqual } from 'node:util';
import type { KubeObject, ManagedFields } from '@trivet/client';
import type { Path } from '@trivet/core';
import { isPlainObject, valueAt } from '@trivet/core/data';
import { type FieldSet, isLeaf } from '@trivet/core/kubernetes';
import { isHandTool } from './managers.js';
import { isOwnedWhole, type Owner, ownersBelow, ownersOf, partsOf } from './owners.js';
import { withValue } from './paths.js';

/** The steps to a field in a field set. */
export type Steps = readonly string[];

/** Scripts fill these in with kubectl, and nobody means them to be empty. */
const ALWAYS_FILLED = ['f:caBundle', 'f:tls.crt', 'f:tls.key', 'f:ca.crt'];

/** A line break in base64, for the servers that once refused an empty bundle. */
const BLANK_BUNDLE = 'Cg==';

function isPlaceholder(step: string | undefined, value: unknown): boolean {
  // Here the empty text is a choice: no class.
  if (step === 'f:storageClassName') return value === null;
  if (step === 'f:caBundle' && value === BLANK_BUNDLE) return true;
  // An empty map is none: it merges with a controller's entries, or else it is a selector, and selects everything.
  return value === null || value === '' || (Array.isArray(value) && value.length === 0);
}

const isFiller = ({ entry }: Owner, step = ''): boolean => !isHandTool(entry.manager) || ALWAYS_FILLED.includes(step);

const isAtomicList = (value: unknown, owners: readonly Owner[]): value is unknown[] =>
  Array.isArray(value) && isOwnedWhole(owners);

/** The parts of a value inside an atomic list, which has no steps of its own. Items go by their index. */
function innerParts(value: unknown): { key: string | number; step: string; value: unknown }[] {
  if (Array.isArray(value)) return value.map((item, key) => ({ key, step: `i:${key}`, value: item }));
  return Object.entries(isPlainObject(value) ? value : {}).map(([key, field]) => ({
    key,
    step: `f:${key}`,
    value: field,
  }));
}

/** The empty texts in an atomic list. */
function blanksIn(value: unknown, path: Path = [], steps: Steps = []): { path: Path; steps: Steps }[] {
  if (value === '' && typeof path.at(-1) === 'string') return [{ path, steps }];
  return innerParts(value).flatMap((part) => blanksIn(part.value, [...path, part.key], [...steps, part.step]));
}

export interface Ownership {
  /** The entries of `managedFields` that are ours, or are about to be. */
  readonly ours: readonly ManagedFields[];
  /** The placeholders of the manifest that was last applied. */
  readonly placeholders: readonly Steps[];
}

/**
 * An atomic list cannot be sent without one of its fields, so it is sent with the controller's value there. Whoever
 * last changed any of it owns all of it, so a value is known to be filled in only by having been empty at the last
 * apply.
 */
function withLiveValues(
  list: unknown[],
  live: unknown,
  owners: readonly Owner[],
  steps: Steps,
  known: Ownership,
): unknown {
  if (!Array.isArray(live) || live.length !== list.length) return list;
  const others = owners.filter(({ entry }) => !known.ours.includes(entry));
  const filled = blanksIn(list, [], steps).filter((blank) => {
    const field = blank.steps.at(-1);
    if (others.length > 0 && ALWAYS_FILLED.includes(field ?? '')) return true;
    const wasEmpty = known.placeholders.some((earlier) => isDeepStrictEqual(earlier, blank.steps));
    return wasEmpty && owners.some((owner) => isFiller(owner, field));
  });
  return filled.reduce((rest, { path }) => withValue(rest, path, valueAt(live, path) ?? ''), list);
}

function leaveOut(declared: unknown, live: unknown, owners: readonly Owner[], steps: Steps, known: Ownership): unknown {
  if (owners.length === 0 || typeof declared !== 'object' || declared === null) return declared;
  if (typeof live !== 'object' || live === null) return declared;
  if (isAtomicList(declared, owners)) return withLiveValues(declared, live, owners, steps, known);

  const liveByStep = new Map(partsOf(live, owners).map(({ step, value }) => [step, value]));
  const kept = partsOf(declared, owners).flatMap(({ key, value, step, owners: below }) => {
    if (step === undefined) return [[key, value] as const];
    const present = liveByStep.get(step);
    const isFilled = isPlaceholder(step, value) && present !== undefined && !isPlaceholder(step, present);
    // An empty list merges with the controller's items, unless it is atomic.
    const wouldOverwrite = value === null || isOwnedWhole(below);
    const isTheirs = below.some((owner) => !known.ours.includes(owner.entry) && isFiller(owner, step));
    if (isFilled && wouldOverwrite && isTheirs) return [];
    return [[key, leaveOut(value, present, below, [...steps, step], known)] as const];
  });
  return Array.isArray(declared) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
}

/** The manifest without the placeholders that a controller has filled in. */
export function withoutFilledPlaceholders(manifest: KubeObject, live: KubeObject, known: Ownership): KubeObject {
  return leaveOut(manifest, live, ownersOf(live.metadata.managedFields), [], known) as KubeObject;
}

function hasPlaceholders(value: unknown): boolean {
  if (isPlaceholder('f:caBundle', value)) return true;
  return typeof value === 'object' && Object.values(value as object).some(hasPlaceholders);
}

/** The placeholders of a manifest that its manager still owns, and that a controller may yet take. */
export function placeholdersIn(declared: unknown, owners: readonly Owner[], steps: Steps = []): Steps[] {
  if (typeof declared !== 'object' || declared === null || !hasPlaceholders(declared)) return [];
  if (isAtomicList(declared, owners)) return blanksIn(declared, [], steps).map((blank) => blank.steps);
  return partsOf(declared, owners).flatMap(({ value, step, owners: below }) => {
    if (step === undefined || below.length === 0) return [];
    return isPlaceholder(step, value) ? [[...steps, step]] : placeholdersIn(value, below, [...steps, step]);
  });
}

/** Whether a placeholder is still `ours`, or a controller has it. Otherwise a person has changed or removed it. */
export function isUndisturbed(live: KubeObject, steps: Steps, ours: ManagedFields | undefined): boolean {
  // Any change to an atomic list takes it from us, and so counts as drift anyway.
  if (steps.some((step) => step.startsWith('i:'))) return true;
  const owners = steps.reduce(ownersBelow, ownersOf(live.metadata.managedFields));
  return owners.some((owner) => owner.entry === ours || isFiller(owner, steps.at(-1)));
}

/** A set as the server writes it once this field has gone: without the branches that held nothing else. */
export function withoutField(set: FieldSet, [step, ...rest]: Steps): FieldSet {
  const below = step === undefined ? undefined : set[step];
  if (step === undefined || !below || (rest.length > 0 && isLeaf(below))) return set;
  const remainder = rest.length > 0 ? withoutField(below, rest) : {};
  const { [step]: _, ...others } = set;
  if (isLeaf(remainder)) return others;
  const isOnlyItself = Object.keys(remainder).every((inner) => inner === '.');
  return { ...set, [step]: isOnlyItself ? {} : remainder };
}
