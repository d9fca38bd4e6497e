// A manifest often leaves a field empty for a controller to fill in: `caBundle: ""`, an empty `tls.crt`, the `rules: []`
// of an aggregated role. Once that has happened the field is the controller's. It is not sent again, and is no drift.
import type { KubeObject, ManagedFields } from '@trivet/client';
import { isPlainObject, valueAt } from '@trivet/core/data';
import { type FieldSet, isLeaf } from '@trivet/core/kubernetes';
import { isHandTool } from './managers.js';
import { isOwnedWhole, type Owner, ownersBelow, ownersOf, partsOf } from './owners.js';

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

/** A list that is owned whole cannot be sent without one of its fields, so it is sent with the controller's value there. */
function withLiveValues(declared: unknown, live: unknown, owners: readonly Owner[]): unknown {
  if (Array.isArray(declared)) {
    const isAligned = Array.isArray(live) && live.length === declared.length;
    return isAligned ? declared.map((item, index) => withLiveValues(item, live[index], owners)) : declared;
  }
  if (!isPlainObject(declared)) return declared;
  const fields = Object.entries(declared).map(([key, value]) => {
    const [step, present] = [`f:${key}`, valueAt(live, [key])];
    const isFilled = value === '' && present !== undefined && owners.some((owner) => isFiller(owner, step));
    return [key, isFilled ? present : withLiveValues(value, present, owners)];
  });
  return Object.fromEntries(fields);
}

function leaveOut(declared: unknown, live: unknown, owners: readonly Owner[]): unknown {
  if (owners.length === 0 || typeof declared !== 'object' || declared === null) return declared;
  if (typeof live !== 'object' || live === null) return declared;
  if (isOwnedWhole(owners)) return withLiveValues(declared, live, owners);

  const liveByStep = new Map(partsOf(live, owners).map(({ step, value }) => [step, value]));
  const kept = partsOf(declared, owners).flatMap(({ key, value, step, owners: below }) => {
    const present = step === undefined ? undefined : liveByStep.get(step);
    const isFilled = present !== undefined && !isPlaceholder(step, present);
    // An empty list merges with the controller's items, unless it is atomic.
    const wouldOverwrite = value === null || isOwnedWhole(below);
    const isTheirs = isFilled && wouldOverwrite && below.some((owner) => isFiller(owner, step));
    return isPlaceholder(step, value) && isTheirs ? [] : [[key, leaveOut(value, present, below)] as const];
  });
  return Array.isArray(declared) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
}

/** The manifest without the placeholders that one of the `others` has filled in. */
export function withoutFilledPlaceholders(
  manifest: KubeObject,
  live: KubeObject,
  others: readonly ManagedFields[],
): KubeObject {
  return leaveOut(manifest, live, ownersOf(others)) as KubeObject;
}

/** The placeholders of a manifest that its manager still owns, and that a controller may yet take. */
export function placeholdersIn(declared: unknown, owners: readonly Owner[], steps: Steps = []): Steps[] {
  if (typeof declared !== 'object' || declared === null || isOwnedWhole(owners)) return [];
  return partsOf(declared, owners).flatMap(({ value, step, owners: below }) => {
    if (step === undefined || below.length === 0) return [];
    return isPlaceholder(step, value) ? [[...steps, step]] : placeholdersIn(value, below, [...steps, step]);
  });
}

/** Whether a placeholder is still `ours`, or a controller has it. Otherwise a person has changed or removed it. */
export function isUndisturbed(live: KubeObject, steps: Steps, ours: ManagedFields | undefined): boolean {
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
