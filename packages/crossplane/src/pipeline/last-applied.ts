import { type FieldSet, ownedPart } from '@trivet/core/kubernetes';
import type { JsonObject } from '../protocol.js';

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
  const { metadata, status: _, ...body } = ownedPart(object, { '.': {}, ...owned }, others) as JsonObject;
  return { ...body, apiVersion, kind, metadata: { ...(metadata as JsonObject), name, namespace } };
}

/** The server files what was applied as `stringData` under `data`. */
function withStringData({ 'f:stringData': text, ...fields }: FieldSet): FieldSet {
  return text ? { ...fields, 'f:data': { ...fields['f:data'], ...text } } : fields;
}
