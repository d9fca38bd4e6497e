// Crossplane sees the objects that a composite lists, each under the key in its annotation.
import { hash } from 'node:crypto';
import type { JsonObject } from '@trivet/core';
import type { Handover } from '@trivet/core/backend';
import { groupKind, PROTECT } from '@trivet/core/kubernetes';
import { hasStopped, PAUSED, withSettings } from './composite.js';
import { definesKind, XRD } from './emit/existing-xrd.js';
import { KEY_ANNOTATION } from './pipeline/key.js';

export const handover: Handover = {
  defines(object, kind) {
    if (object.kind === XRD.kind) return definesKind(object, kind);
    const owners = (object.metadata.ownerReferences ?? []) as JsonObject[];
    return owners.some((owner) => owner.kind === XRD.kind);
  },

  managerFor(composite) {
    const digest = hash('sha256', composite.metadata.name + groupKind(composite), 'hex');
    return `apiextensions.crossplane.io/composed/${digest}`;
  },

  // The installed function may be older than the file. It would delete an object that it does not declare.
  annotationsFor: (id) => ({ [KEY_ANNOTATION]: id, [PROTECT]: 'true' }),

  listing(composite, objects) {
    const isNamespaced = composite.metadata.namespace !== undefined;
    const resourceRefs = objects.map(({ apiVersion, kind, name, namespace }) => ({
      apiVersion,
      kind,
      name,
      ...(namespace !== undefined && !isNamespaced && { namespace }),
    }));
    return withSettings(composite, { resourceRefs });
  },

  pause: { annotation: PAUSED, value: 'true' },

  finalizer: 'composite.apiextensions.crossplane.io',

  hasStopped,

  reconcileSeconds: 120,
};
