import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { packTar, type TarEntry } from 'modern-tar';
import { type Annotations, type LocalBlob, localBlob, MEDIA_TYPES } from '../content.js';
import { digestOf } from '../digest.js';
import { OciError } from '../errors.js';

/** A layer that has yet to be pushed. */
export interface Layer extends LocalBlob {
  /** The digest before compression, by which an image's configuration knows the layer. */
  readonly diffId: string;
}

const OWNERLESS = { uid: 0, gid: 0, mtime: new Date(0) };
/** A gzip header tells there which system wrote it. */
const SYSTEM_OFFSET = 9;
const UNKNOWN_SYSTEM = 255;

function checkPath(path: string): void {
  if (path.split('/').every((step) => !['', '.', '..'].includes(step))) return;
  const fix = 'Write it from the root of the image, as in app/main.js.';
  throw new OciError('invalid-option', `A layer cannot hold a file at ${JSON.stringify(path)}.`, fix);
}

/** `a/b/c` gives `a/` and `a/b/`. */
const foldersAbove = (path: string): string[] =>
  Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1));

function entryFor(name: string, content: string | Uint8Array | undefined): TarEntry {
  if (content === undefined) return { header: { ...OWNERLESS, name, type: 'directory', mode: 0o755, size: 0 } };
  const body = typeof content === 'string' ? Buffer.from(content) : content;
  return { header: { ...OWNERLESS, name, type: 'file', mode: 0o644, size: body.length }, body };
}

/**
 * A layer of files that root owns and anyone can read. The same files give the same bytes, in whatever order.
 *
 * @example
 * ```ts
 * import { createLayer } from '@trivet/oci';
 *
 * const layer = await createLayer({ 'app/main.js': 'console.log(1);' }, { 'com.example.part': 'code' });
 * ```
 */
export async function createLayer(
  files: Readonly<Record<string, string | Uint8Array>>,
  annotations?: Annotations,
): Promise<Layer> {
  const paths = Object.keys(files);
  paths.forEach(checkPath);
  const names = [...new Set([...paths.flatMap(foldersAbove), ...paths])].sort();
  const archive = await packTar(names.map((name) => entryFor(name, files[name])));
  const compressed = await promisify(gzip)(archive);
  compressed[SYSTEM_OFFSET] = UNKNOWN_SYSTEM;
  return { ...localBlob(MEDIA_TYPES.layer, compressed, annotations), diffId: digestOf(archive) };
}
