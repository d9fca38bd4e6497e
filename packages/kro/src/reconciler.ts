// How kro 0.9 treats an instance and its objects.
import type { Manifest } from '@trivet/core';
import { checkSupport, type Reconciler, trace } from '@trivet/core/backend';
import { withoutUnknownFields } from '@trivet/core/schema';
import { FINALIZER } from './handover.js';
import { objectionsTo } from './rgd/compatibility.js';
import { SUPPORT } from './rgd/limits.js';

const APPLY_SET = 'applyset.kubernetes.io';

/** CEL has no `throw`, so a guard fails by parsing its message as a URL. kro quotes that, and the expression twice. */
const FAILED_GUARD = /parse " ((?:[^"\\]|\\.)*)": invalid URI for request/;

function listIn({ metadata }: Manifest, annotation: string): string[] {
  const text = metadata.annotations?.[`${APPLY_SET}/${annotation}`];
  return text ? text.split(',') : [];
}

export const reconciler: Reconciler = {
  manager: /^kro\.run\/applyset$/,
  marks: /^((internal\.)?kro\.run\/|applyset\.kubernetes\.io\/|app\.kubernetes\.io\/managed-by$|foregroundDeletion$)/,

  // Labels would not tell: the objects of an instance have the same.
  claims: ({ metadata }) => [metadata.finalizers].flat().includes(FINALIZER),

  specOf: ({ spec }) => spec ?? {},

  objectsOf(instance) {
    const namespaces = [instance.metadata.namespace ?? [], listIn(instance, 'additional-namespaces')].flat();
    return { kinds: listIn(instance, 'contains-group-kinds'), namespaces: [...new Set(namespaces)] };
  },

  idOf: ({ metadata }) => metadata.labels?.['kro.run/node-id'] ?? metadata.name,

  whyIdle({ metadata }) {
    const isSuspended = /^(suspended|disabled)$/i.test(metadata.annotations?.['kro.run/reconcile'] ?? '');
    return isSuspended ? 'It is suspended, so its objects change only once it is resumed.' : undefined;
  },

  explain: (message) => FAILED_GUARD.exec(message)?.[1]?.replace(/\\(["\\])/g, '$1') ?? message,

  trace(composition, { metadata, spec: stored }) {
    const { name, namespace, labels, annotations, uid } = metadata;
    const { spec } = withoutUnknownFields(composition.definition, stored ?? {});
    const graph = trace(composition, { name, namespace, labels, annotations, uid: String(uid), spec });
    checkSupport(graph, SUPPORT);
    return graph;
  },

  whyKept: () => undefined,

  whyNotTaken: ({ metadata }) =>
    metadata.labels?.[`${APPLY_SET}/part-of`] ? 'is part of another instance' : undefined,

  fixForVersions: ([version]) => `kro never changes the version of a kind: stay on ${version}.`,

  objections: objectionsTo,
};
