// kro finds objects by their names, and takes any that is in no other ApplySet.
import type { Handover } from '@trivet/core/backend';
import { definesKind, RGD } from './existing.js';

export const FINALIZER = 'kro.run/finalizer';

export const handover: Handover = {
  defines(object, kind) {
    if (object.kind === RGD.kind) return definesKind(object, kind);
    return object.metadata.labels?.['kro.run/owned'] === 'true';
  },

  managerFor: () => 'kro.run/applyset',

  annotationsFor: () => ({}),

  pause: { annotation: 'kro.run/reconcile', value: 'suspended' },

  finalizer: FINALIZER,

  // Its status says nothing of a pause. But a write to an object starts a reconcile, which puts the finalizer back.
  hasStopped: ({ metadata }) => [metadata.finalizers].flat().includes(FINALIZER),

  reconcileSeconds: 15,
};
