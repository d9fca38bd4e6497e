import { isAbsolute, normalize } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TrivetError } from '@trivet/core';
import type { ParsedManifest } from './yaml/read.js';

/** What one call of `manifests` or `helmChart` asks for. */
export interface Request {
  readonly id: string;
  /** The paths or the chart, as the user wrote them. */
  readonly source: string | readonly string[];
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

/** One spelling for each absolute path, whether it was written as a URL or with `..` in it. */
function canonical(source: string): string {
  const path = source.startsWith('file:') ? fileURLToPath(source) : source;
  return isAbsolute(path) ? normalize(path) : path;
}

function withSources(request: Request, change: (source: string) => string): Request {
  const { source } = request;
  return { ...request, source: typeof source === 'string' ? change(source) : source.map(change) };
}

const keyOf = (request: Request): string => JSON.stringify(withSources(request, canonical));

/** The objects that a bundle brought along for this request, or else those that `read` finds. */
export function obtain(request: Request, read: Read): ParsedManifest[] {
  const { embedded, record } = state();
  return embedded?.[keyOf(request)] ?? record?.(request, read) ?? read();
}

/** Whether what is read now goes into a bundle. */
export const isEmbedding = (): boolean => state().record !== undefined;

function ambiguity({ id, settings }: Request): TrivetError {
  const problem = settings
    ? 'The chart is rendered differently for each instance, and a package has no Helm.'
    : 'Two calls with this id and this relative path read different files.';
  const fix = settings
    ? "Give fixed values, releaseName and namespace, and set the rest with edit; or use Flux's helmRelease."
    : 'Give one of them another id.';
  return new TrivetError('cannot-embed', problem, { fix, id });
}

export interface EmbedOptions {
  /**
   * For a bundle whose files seem to lie elsewhere: the absolute paths by which it may ask for a file or a folder.
   * Messages name the first.
   */
  readonly pathsOf?: ((path: string) => readonly string[]) | undefined;
}

type PathsOf = NonNullable<EmbedOptions['pathsOf']>;

/** The ways in which the bundle may write a source. It writes a relative path, or a chart's name, as it is. */
const spellingsOf = (source: string, pathsOf: PathsOf): readonly string[] =>
  isAbsolute(source) ? pathsOf(source) : [source];

/** What was recorded, under the requests that the bundle will make. */
function relocate(recorded: Record<string, ParsedManifest[]>, pathsOf: PathsOf): Record<string, ParsedManifest[]> {
  function spelling(source: string, index: number): string {
    const ways = spellingsOf(source, pathsOf);
    return ways[index] ?? ways[0] ?? source;
  }

  const relocated: Record<string, ParsedManifest[]> = {};
  for (const [key, parsed] of Object.entries(recorded)) {
    const request: Request = JSON.parse(key);
    const objects = parsed.map((each) => ({ ...each, file: spelling(each.file, 0) }));
    const counts = [request.source].flat().map((source) => spellingsOf(source, pathsOf).length);
    for (let index = 0; index < Math.max(...counts); index++) {
      relocated[keyOf(withSources(request, (source) => spelling(source, index)))] = objects;
    }
  }
  return relocated;
}

/**
 * For a bundle that runs without the project's files or Helm. Calls `run`, which should trace the composition for
 * different instances, and returns one line of code that supplies all that was read meanwhile. Put it before the bundle.
 * Throws if a chart depends on the instance, even if `run` caught that.
 */
export function embedManifests(run: () => void, { pathsOf }: EmbedOptions = {}): string {
  const embedded: Record<string, ParsedManifest[]> = {};
  const calls = new Set<string>();
  let refusal: TrivetError | undefined;
  state().record = (request, read) => {
    const [call, key] = [JSON.stringify([request.id, request.source]), keyOf(request)];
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
  const json = JSON.stringify(JSON.stringify({ embedded: pathsOf ? relocate(embedded, pathsOf) : embedded }))
    .replaceAll('\u2028', '\\u2028')
    .replaceAll('\u2029', '\\u2029');
  return calls.size === 0 ? '' : `globalThis[Symbol.for('${NAME}')] = JSON.parse(${json});`;
}
