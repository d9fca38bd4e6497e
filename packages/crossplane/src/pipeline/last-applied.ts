import { isDeepStrictEqual } from 'node:util';
import type { Json, JsonObject } from '../protocol.js';

/** Kubernetes' record of owned fields: `f:name` for a field, `k:{…}`, `v:…` or `i:0` for an item, `.` for the node. */
interface FieldSet {
  readonly [step: string]: FieldSet;
}

interface ManagedFields {
  readonly manager?: string;
  readonly operation?: string;
  readonly apiVersion?: string;
  readonly subresource?: string;
  readonly fieldsV1?: FieldSet;
}

/**
 * What Crossplane last applied to an observed object, less what others have since taken over. Applying it again changes
 * nothing. Gives nothing when the object does not record that.
 */
export function lastApplied(object: JsonObject): JsonObject | undefined {
  const { apiVersion, kind } = object;
  const { name, namespace, managedFields = [] } = object.metadata as JsonObject;
  const entries = managedFields as readonly ManagedFields[];
  const ours = entries.findLast(
    ({ manager, operation, subresource }) =>
      operation === 'Apply' && !subresource && manager?.startsWith('apiextensions.crossplane.io/composed/'),
  );
  // The paths of another version's fields would select the wrong ones.
  if (!ours?.fieldsV1 || (ours.apiVersion ?? apiVersion) !== apiVersion) return undefined;

  const others = entries.flatMap((entry) => (entry === ours ? [] : (entry.fieldsV1 ?? [])));
  const owned = kind === 'Secret' ? withStringData(ours.fieldsV1) : ours.fieldsV1;
  const { metadata, status: _, ...body } = extract(object, { '.': {}, ...owned }, others) as JsonObject;
  return { ...body, apiVersion, kind, metadata: { ...(metadata as JsonObject), name, namespace } };
}

/** The server files what was applied as `stringData` under `data`. */
function withStringData({ 'f:stringData': text, ...fields }: FieldSet): FieldSet {
  return text ? { ...fields, 'f:data': { ...fields['f:data'], ...text } } : fields;
}

function extract(value: Json, owned: FieldSet, others: readonly FieldSet[]): Json {
  if (typeof value !== 'object' || value === null) return value;
  const steps = Object.keys(owned);
  // A leaf is a value that is owned whole, or else it was applied empty, which shows in others' owning its parts.
  if (steps.length === 0 && others.every((other) => Object.keys(other).length === 0)) return value;
  const descend = (child: Json, step: string): Json =>
    extract(
      child,
      owned[step] ?? {},
      others.flatMap((other) => other[step] ?? []),
    );

  if (!Array.isArray(value)) {
    const fields = Object.entries(value as JsonObject).filter(([key]) => Object.hasOwn(owned, `f:${key}`));
    return Object.fromEntries(fields.map(([key, child = null]) => [key, descend(child, `f:${key}`)]));
  }
  const selectors = steps.filter((step) => step !== '.').map((step) => ({ step, wanted: JSON.parse(step.slice(2)) }));
  return value.flatMap((item: Json, index) => {
    const match = selectors.find(({ step, wanted }) => {
      if (step.startsWith('i:')) return wanted === index;
      if (step.startsWith('v:')) return isDeepStrictEqual(wanted, item);
      return Object.entries(wanted).every(([key, part]) => isDeepStrictEqual((item as JsonObject | null)?.[key], part));
    });
    return match ? [descend(item, match.step)] : [];
  });
}
