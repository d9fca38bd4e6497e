// An XRD that exists is found by its kind, whatever it is called, and keeps what a definition cannot say or change.
import { type Definition, type JsonObject, type Manifest, TrivetError } from '@trivet/core';
import { valueAt } from '@trivet/core/data';
import { groupOf, type Typed } from '@trivet/core/kubernetes';

export const XRD = { apiVersion: 'apiextensions.crossplane.io/v2', kind: 'CompositeResourceDefinition' };

/** Settings that a definition has no word for. */
const SETTINGS = [
  'claimNames',
  'connectionSecretKeys',
  'conversion',
  'defaultCompositeDeletePolicy',
  'defaultCompositionRef',
  'defaultCompositionRevisionSelector',
  'defaultCompositionUpdatePolicy',
  'enforcedCompositionRef',
  'metadata',
];

/** The server fills these in. Declaring them would make the second install differ from the first. */
const DEFAULTS: JsonObject = {
  defaultCompositeDeletePolicy: 'Background',
  defaultCompositionUpdatePolicy: 'Automatic',
};

/** Only this version of the API has claims, and the scope of a v1-style composite. */
const LEGACY_API = 'apiextensions.crossplane.io/v1';

export const definesKind = ({ spec }: Manifest, { apiVersion, kind }: Typed): boolean =>
  valueAt(spec, ['group']) === groupOf(apiVersion) && valueAt(spec, ['names', 'kind']) === kind;

function refuseOtherNames(live: Manifest, { names = {} }: Definition): void {
  const inAnyOrder = (value: unknown): string => [value ?? []].flat().sort().join(', ');
  for (const [field, wanted] of Object.entries(names)) {
    const present = inAnyOrder(valueAt(live.spec, ['names', field]));
    if (wanted === undefined || inAnyOrder(wanted) === present) continue;
    const problem = `The XRD ${live.metadata.name} has ${present || 'nothing'} for names.${field}, and Crossplane lets that never change.`;
    const fix = `Take names.${field} out of the definition. The XRD then keeps its own.`;
    throw new TrivetError('immutable', problem, { fix, source: undefined });
  }
}

/** `xrd`, as the next state of `live`. */
export function inPlaceOfXrd(xrd: Manifest, live: Manifest, definition: Definition): Manifest {
  refuseOtherNames(live, definition);
  const present = live.spec as JsonObject;
  const spec: JsonObject = { ...(xrd.spec as JsonObject), names: present.names ?? {} };
  for (const setting of SETTINGS) {
    const value = present[setting];
    if (value !== undefined && value !== DEFAULTS[setting]) spec[setting] = value;
  }
  const metadata = { ...xrd.metadata, name: live.metadata.name };
  const isLegacy = present.scope === 'LegacyCluster' && spec.scope === 'Cluster';
  if (!isLegacy) return { ...xrd, metadata, spec };
  return { ...xrd, apiVersion: LEGACY_API, metadata, spec: { ...spec, scope: 'LegacyCluster' } };
}

const STATUS_FIELDS = ['schema', 'openAPIV3Schema', 'properties', 'status', 'properties'];

/** Older code still returns its status fields, and Crossplane fails on one that the XRD does not name. */
export function withFormerStatusFields(xrd: Manifest, live: Manifest): Manifest {
  const versionsOf = ({ spec }: Manifest): JsonObject[] => valueAt(spec, ['versions']) as JsonObject[];
  const inUse = versionsOf(live).find(({ referenceable }) => referenceable);
  const former = valueAt(inUse, STATUS_FIELDS) ?? {};

  const copy = structuredClone(xrd);
  for (const version of versionsOf(copy)) {
    const fields = valueAt(version, STATUS_FIELDS) as JsonObject;
    Object.assign(fields, { ...former, ...fields });
  }
  return copy;
}
