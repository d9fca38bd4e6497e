import { createHash } from 'node:crypto';
import { OciError } from './errors.js';

export const isDigest = (text: unknown): text is string =>
  typeof text === 'string' && /^(?:sha256:[\da-f]{64}|sha512:[\da-f]{128})$/.test(text);

const algorithmOf = (digest: string): string => digest.slice(0, digest.indexOf(':'));

export const digestOf = (bytes: Uint8Array, algorithm = 'sha256'): string =>
  `${algorithm}:${createHash(algorithm).update(bytes).digest('hex')}`;

function mismatch(registry: string, digest: string): OciError {
  const fix = 'The registry, or a proxy before it, has damaged or changed the content. Nothing of it was used.';
  return new OciError('digest-mismatch', `What ${registry} sent for ${digest} does not have that digest.`, fix);
}

export function verifyBytes(bytes: Uint8Array, digest: string, registry: string): void {
  if (digestOf(bytes, algorithmOf(digest)) !== digest) throw mismatch(registry, digest);
}

/** Passes chunks on. The last is held back until the whole has proved right, so no reader sees a wrong blob end. */
export async function* verifyStream(
  chunks: AsyncIterable<Uint8Array>,
  { digest, size }: { readonly digest: string; readonly size: number },
  registry: string,
): AsyncGenerator<Uint8Array> {
  const algorithm = algorithmOf(digest);
  const hash = createHash(algorithm);
  let received = 0;
  let held: Uint8Array | undefined;
  for await (const chunk of chunks) {
    received += chunk.length;
    if (received > size) throw mismatch(registry, digest);
    hash.update(chunk);
    if (held) yield held;
    held = chunk;
  }
  if (received !== size || `${algorithm}:${hash.digest('hex')}` !== digest) throw mismatch(registry, digest);
  if (held) yield held;
}
