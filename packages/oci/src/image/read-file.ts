import { posix } from 'node:path';
import { PassThrough, pipeline, type Transform } from 'node:stream';
import { ReadableStream } from 'node:stream/web';
import { createGunzip } from 'node:zlib';
import { createTarDecoder, type ParsedTarEntry } from 'modern-tar';
import type { AnyBlob } from '../content.js';
import { invalidImage, OciError } from '../errors.js';
import type { Context } from '../registry/context.js';
import { openBlob } from '../registry/read.js';

export interface FileQuery {
  /** From the root of the image. */
  readonly path: string;
  /** A larger file is refused before it is read. */
  readonly maxBytes: number;
}

/** What a layer does to a file: gives its content, removes it, or leaves it as the layers below have it. */
type Effect = Uint8Array | 'removed' | 'untouched';

/** An archive may write `./a`, `/a` or `a`. */
const absolute = (path: string): string => posix.join('/', path);

/** The names by which a layer removes a file: a whiteout of it or of a folder above, or one that empties a folder. */
function whiteoutsOf(path: string): string[] {
  if (path === '/') return [];
  const { dir, base } = posix.parse(path);
  return [posix.join(dir, `.wh.${base}`), posix.join(dir, '.wh..wh..opq'), ...whiteoutsOf(dir)];
}

function decompressorFor({ descriptor: { mediaType, digest } }: AnyBlob): Transform {
  if (mediaType.endsWith('gzip')) return createGunzip({ chunkSize: 2 ** 18 });
  if (mediaType.endsWith('tar')) return new PassThrough();
  throw invalidImage(`The layer ${digest}`, `is ${mediaType}, and only tar and gzip can be read`);
}

async function contentOf({ header, body }: ParsedTarEntry, { path, maxBytes }: FileQuery): Promise<Uint8Array> {
  if (header.type !== 'file') throw invalidImage(`The image's ${path}`, `is a ${header.type}, not a file`);
  if (header.size > maxBytes) throw invalidImage(`The image's ${path}`, `is larger than ${maxBytes / 2 ** 20} MiB`);
  const content = new Uint8Array(header.size);
  let offset = 0;
  for await (const chunk of body) {
    content.set(chunk, offset);
    offset += chunk.length;
  }
  return content;
}

async function effectOf(context: Context, layer: AnyBlob, query: FileQuery): Promise<Effect> {
  const path = absolute(query.path);
  const whiteouts = whiteoutsOf(path);
  // A failure on the way ends the last stream too, and so shows where that is read.
  const archive = pipeline(openBlob(context, layer), decompressorFor(layer), () => {});
  const decoder = createTarDecoder({ strict: true });
  const arrived = ReadableStream.from(archive).pipeTo(decoder.writable);
  arrived.catch(() => {});

  let effect: Effect = 'untouched';
  try {
    for await (const entry of decoder.readable) {
      const name = absolute(entry.header.name);
      if (name === path) effect = await contentOf(entry, query);
      else await entry.body.cancel();
      if (effect === 'untouched' && whiteouts.includes(name)) effect = 'removed';
    }
    // The digest is checked only at the end of the blob, which may come well after the last entry.
    await arrived;
    return effect;
  } catch (error) {
    if (error instanceof OciError) throw error;
    throw invalidImage(`The layer ${layer.descriptor.digest}`, `cannot be unpacked: ${String(error)}`, error);
  } finally {
    archive.destroy();
  }
}

/** A file as the layers together leave it. They are read from the top, and only until one decides. */
export async function readFile(
  context: Context,
  layers: readonly AnyBlob[],
  query: FileQuery,
): Promise<Uint8Array | undefined> {
  for (const layer of layers.toReversed()) {
    const effect = await context.retrying(() => effectOf(context, layer, query));
    if (effect === 'removed') return undefined;
    if (effect !== 'untouched') return effect;
  }
  return undefined;
}
