import { isAbsolute } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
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

export interface EmbedOptions {
  /**
   * For a bundle whose files seem to lie elsewhere: the absolute paths by which it may ask for a file or a folder.
   * Messages name the first.
   */
  readonly pathsOf?: ((path: string) => readonly string[]) | undefined;
}

type PathsOf = NonNullable<EmbedOptions['pathsOf']>;

/** The ways in which the bundle may write a source. It writes a relative path, or a chart's name, as it is. */
function spellingsOf(source: string, pathsOf: PathsOf): readonly string[] {
  if (source.startsWith('file:')) return pathsOf(fileURLToPath(source)).map((path) => pathToFileURL(path).href);
  return isAbsolute(source) ? pathsOf(source) : [source];
}

/** What was recorded, under the requests that the bundle will make. */
function relocate(recorded: Record<string, ParsedManifest[]>, pathsOf: PathsOf): Record<string, ParsedManifest[]> {
  const relocated: Record<string, ParsedManifest[]> = {};
  for (const [key, parsed] of Object.entries(recorded)) {
    const request: Request = JSON.parse(key);
    const objects = parsed.map((each) => ({ ...each, file: spellingsOf(each.file, pathsOf)[0] ?? each.file }));
    const spellings = [request.source].flat().map((source) => spellingsOf(source, pathsOf));
    const count = Math.max(...spellings.map(({ length }) => length));
    for (let index = 0; index < count; index++) {
      const sources = spellings.map((ways) => ways[index] ?? ways[0]);
      const source = Array.isArray(request.source) ? sources : sources[0];
      relocated[JSON.stringify({ ...request, source })] = objects;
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
  const json = JSON.stringify(JSON.stringify({ embedded: pathsOf ? relocate(embedded, pathsOf) : embedded }))
    .replaceAll('\u2028', '\\u2028')
    .replaceAll('\u2029', '\\u2029');
  return calls.size === 0 ? '' : `globalThis[Symbol.for('${NAME}')] = JSON.parse(${json});`;
}
