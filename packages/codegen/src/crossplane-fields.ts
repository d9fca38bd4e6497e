import { listOf, mapOf, object, type Schema, TEXT } from './schema.js';

/** What an XRD defines. Crossplane adds different fields of its own to each. */
export type Flavour = 'composite' | 'legacy composite' | 'claim';

const NAMED = object({ name: TEXT }, ['name']);
const SELECTOR = object({ matchLabels: mapOf(TEXT) }, ['matchLabels']);
const REFERENCE = object({ apiVersion: TEXT, kind: TEXT, name: TEXT, namespace: TEXT });
const TIME: Schema = { type: 'string', format: 'date-time' };

const SELECTION: Record<string, Schema> = {
  compositionRef: NAMED,
  compositionRevisionRef: NAMED,
  compositionRevisionSelector: SELECTOR,
  compositionSelector: SELECTOR,
  compositionUpdatePolicy: { ...TEXT, enum: ['Automatic', 'Manual'] },
};

const SPEC: Record<Flavour, Record<string, Schema>> = {
  composite: { crossplane: object({ ...SELECTION, resourceRefs: listOf(REFERENCE) }) },
  'legacy composite': {
    ...SELECTION,
    claimRef: REFERENCE,
    resourceRefs: listOf(REFERENCE),
    writeConnectionSecretToRef: object({ name: TEXT, namespace: TEXT }, ['name', 'namespace']),
  },
  claim: {
    ...SELECTION,
    compositeDeletePolicy: { ...TEXT, enum: ['Background', 'Foreground'] },
    resourceRef: REFERENCE,
    writeConnectionSecretToRef: NAMED,
  },
};

const CONDITION = object(
  {
    lastTransitionTime: TIME,
    message: TEXT,
    observedGeneration: { type: 'integer', format: 'int64' },
    reason: TEXT,
    status: TEXT,
    type: TEXT,
  },
  ['lastTransitionTime', 'reason', 'status', 'type'],
);

const extend = (schema: Schema | undefined, fields: Record<string, Schema>): Schema => ({
  ...schema,
  type: 'object',
  properties: { ...schema?.properties, ...fields },
});

/** The schema of the CRD that Crossplane makes from an XRD's. */
export function withCrossplaneFields(schema: Schema, flavour: Flavour): Schema {
  const legacy: Record<string, Schema> =
    flavour === 'composite' ? {} : { connectionDetails: object({ lastPublishedTime: TIME }) };
  return extend(schema, {
    spec: extend(schema.properties?.spec, SPEC[flavour]),
    status: extend(schema.properties?.status, { conditions: listOf(CONDITION), ...legacy }),
  });
}
