import { locate, type PendingValue, refuse, type Source } from '@trivet/tracking';
import { sourcesOf } from '../link/edges.js';
import type { Readiness } from '../readiness/rule.js';
import { declarationOf } from './handles.js';

export interface Metadata {
  readonly id: string;
  readonly apiVersion: string;
  readonly kind: string;
  readonly external: boolean;
  /** The ids of the resources that it reads or depends on. */
  readonly dependencies: readonly string[];
  readonly readiness: Readiness;
  readonly options: Readonly<Record<string, unknown>>;
  readonly source: Source | undefined;
}

/** What is known of a resource besides its manifest, as plain values. None of it is ever stored on the manifest. */
export function metadataOf(handle: PendingValue<unknown>): Metadata {
  const declaration = declarationOf(handle, 'metadataOf');
  if (declaration.role === 'extension')
    refuse('not-a-handle', 'This is not a resource.', 'Pass a handle.', declaration.id);
  const { id, type, readiness, role } = declaration;
  return {
    id,
    apiVersion: type.apiVersion,
    kind: type.kind,
    external: role === 'external',
    dependencies: sourcesOf(declaration).filter((source) => source !== id),
    readiness,
    options: declaration.role === 'resource' ? declaration.options : {},
    get source() {
      return locate(declaration.site);
    },
  };
}
