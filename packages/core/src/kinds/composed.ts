import { valueAt } from '@trivet/tracking';
import type { Typed } from '../identity.js';

interface Reference extends Typed {
  readonly name: string;
  readonly namespace?: string | undefined;
}

/** The objects that a composite resource lists as its own, in either style. Any other object has none. */
export function composedBy(object: unknown): Reference[] {
  const listed = valueAt(object, ['spec', 'crossplane', 'resourceRefs']) ?? valueAt(object, ['spec', 'resourceRefs']);
  const home = valueAt(object, ['metadata', 'namespace']) as string | undefined;
  const references: Partial<Reference>[] = Array.isArray(listed) ? listed : [];
  return references.flatMap(({ apiVersion, kind, name, namespace }) =>
    apiVersion && kind && name ? { apiVersion, kind, name, namespace: home ?? namespace } : [],
  );
}
