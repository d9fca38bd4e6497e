import { TrivetError } from '@trivet/core';
import type { ParsedManifest } from './yaml/read.js';

/** What one call of `manifests` or `helmChart` asked for, as the user wrote it. */
export interface Request {
  readonly id: string;
  readonly source: unknown;
  /** All else that decides how a chart renders. */
  readonly settings?: unknown;
}

// Kept on the global object, since a bundle has a copy of this package, and the user's project may have another.
const NAME = 'trivet.manifests.v1';
const state = (): { embedded?: Record<string, ParsedManifest[]>; record?: [Request, ParsedManifest[]][] } => {
  const key = Symbol.for(NAME);
  if (!Reflect.has(globalThis, key)) Reflect.set(globalThis, key, {});
  return Reflect.get(globalThis, key);
};

/** The objects that a bundle brought along for this request, or else those that `read` finds. */
export function obtain(request: Request, read: () => ParsedManifest[]): ParsedManifest[] {
  const { embedded, record } = state();
  const parsed = embedded?.[JSON.stringify(request)] ?? read();
  record?.push([request, parsed]);
  return parsed;
}

/**
 * For a bundle that runs without the project's files or Helm. Calls `run`, which should trace the composition for
 * different instances, and returns a statement that supplies all that was read meanwhile. Put it before the bundle.
 * Returns an empty string if nothing was read.
 */
export function embedManifests(run: () => void): string {
  const record: [Request, ParsedManifest[]][] = [];
  state().record = record;
  try {
    run();
  } finally {
    state().record = undefined;
  }

  const seen = new Map<string, string>();
  for (const [{ id, source, settings }, parsed] of record) {
    const key = JSON.stringify([id, source]);
    const outcome = JSON.stringify([settings, parsed]);
    if ((seen.get(key) ?? outcome) !== outcome) {
      const [problem, fix] = settings
        ? [
            'The chart is rendered differently for each instance, and a package has no Helm.',
            'Give fixed values, releaseName and namespace, and set the rest with edit; or use helmRelease of Flux.',
          ]
        : ['Two calls with this id and this relative path read different files.', 'Give one of them another id.'];
      throw new TrivetError('cannot-embed', problem, { fix, id, source: undefined });
    }
    seen.set(key, outcome);
  }
  if (record.length === 0) return '';
  const embedded = Object.fromEntries(record.map(([request, parsed]) => [JSON.stringify(request), parsed]));
  return `globalThis[Symbol.for('${NAME}')] = JSON.parse(${JSON.stringify(JSON.stringify({ embedded }))});`;
}
