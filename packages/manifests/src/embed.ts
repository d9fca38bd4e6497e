import { TrivetError } from '@trivet/core';
import type { ParsedManifest } from './yaml/read.js';

/** What one call of `manifests` or `helmChart` asks for. */
export interface Request {
  readonly id: string;
  /** The paths or the chart, as the user wrote them. */
  readonly source: unknown;
  /** All else that decides how a chart renders. */
  readonly settings?: object;
}

type Read = () => ParsedManifest[];

interface State {
  embedded?: Record<string, ParsedManifest[]>;
  record?: (request: Request, read: Read) => ParsedManifest[];
}

// Kept on the global object, since a bundle has a copy of this package, and the user's project may have another.
const NAME = 'trivet.manifests.v1';

function state(): State {
  const key = Symbol.for(NAME);
  if (!Reflect.has(globalThis, key)) Reflect.set(globalThis, key, {});
  return Reflect.get(globalThis, key);
}

/** The objects that a bundle brought along for this request, or else those that `read` finds. */
export function obtain(request: Request, read: Read): ParsedManifest[] {
  const { embedded, record } = state();
  return embedded?.[JSON.stringify(request)] ?? record?.(request, read) ?? read();
}

function ambiguity({ id, settings }: Request): TrivetError {
  const problem = settings
    ? 'The chart is rendered differently for each instance, and a package has no Helm.'
    : 'Two calls with this id and this relative path read different files.';
  const fix = settings
    ? "Give fixed values, releaseName and namespace, and set the rest with edit; or use Flux's helmRelease."
    : 'Give one of them another id.';
  return new TrivetError('cannot-embed', problem, { fix, id });
}

/**
 * For a bundle that runs without the project's files or Helm. Calls `run`, which should trace the composition for
 * different instances, and returns one line of code that supplies all that was read meanwhile. Put it before the bundle.
 * Throws if a chart depends on the instance, even if `run` caught that.
 */
export function embedManifests(run: () => void): string {
  const embedded: Record<string, ParsedManifest[]> = {};
  const calls = new Set<string>();
  let refusal: TrivetError | undefined;
  state().record = (request, read) => {
    const [call, key] = [JSON.stringify([request.id, request.source]), JSON.stringify(request)];
    const parsed = calls.has(call) && !embedded[key] ? undefined : read();
    if (!parsed || JSON.stringify(embedded[key] ?? parsed) !== JSON.stringify(parsed)) {
      refusal ??= ambiguity(request);
      throw refusal;
    }
    calls.add(call);
    embedded[key] = parsed;
    return parsed;
  };
  try {
    run();
  } finally {
    state().record = undefined;
  }
  if (refusal) throw refusal;
  const json = JSON.stringify(JSON.stringify({ embedded }))
    .replaceAll('\u2028', '\\u2028')
    .replaceAll('\u2029', '\\u2029');
  return calls.size === 0 ? '' : `globalThis[Symbol.for('${NAME}')] = JSON.parse(${json});`;
}
