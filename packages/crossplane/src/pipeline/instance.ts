import type { Definition, Instance, Manifest, Path } from '@trivet/core';
import { usersOwn } from '@trivet/core/kubernetes';
import { storedSchemaOf, withoutUnknownFields } from '@trivet/core/schema';
import { SAMPLE_UID } from '@trivet/core/tracing';

/** What Crossplane adds to the spec of a v1-style composite. In any other, all of it is under `spec.crossplane`. */
const LEGACY_FIELDS = [
  'claimRef',
  'compositionRef',
  'compositionRevisionRef',
  'compositionRevisionSelector',
  'compositionSelector',
  'compositionUpdatePolicy',
  'environmentConfigRefs',
  'publishConnectionDetailsTo',
  'resourceRefs',
  'writeConnectionSecretToRef',
];

export interface CompositeInstance {
  readonly instance: Instance;
  /** Fields of the spec that this version of the composition does not know. */
  readonly ignoredFields: readonly Path[];
}

/** The spec of a composite, without Crossplane's own fields. */
export function usersSpecOf(composite: Manifest, definition: Definition): unknown {
  const { crossplane, ...given } = (composite.spec ?? {}) as Record<string, unknown>;
  if (crossplane === undefined) {
    const declared = storedSchemaOf(definition).properties ?? {};
    for (const field of LEGACY_FIELDS) if (!Object.hasOwn(declared, field)) delete given[field];
  }
  return given;
}

/**
 * A composite as the body sees it. The API server has accepted its spec, by an XRD that may be newer than this image,
 * so an unknown field is no fault of the composite's.
 */
export function instanceOf(composite: Manifest, definition: Definition): CompositeInstance {
  const { spec, unknown } = withoutUnknownFields(definition, usersSpecOf(composite, definition));

  const { name, namespace = 'default', labels, annotations, uid = SAMPLE_UID } = composite.metadata;
  const instance = {
    name,
    namespace: definition.scope === 'Cluster' ? undefined : namespace,
    labels: usersOwn(labels),
    annotations: usersOwn(annotations),
    uid: String(uid),
    spec,
  };
  return { instance, ignoredFields: unknown };
}
