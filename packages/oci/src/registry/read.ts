import { type AnyBlob, DOCKER_MEDIA_TYPES, MEDIA_TYPES, type RemoteBlob } from '../content.js';
import { isDigest, verifyBytes, verifyStream } from '../digest.js';
import { invalidImage, OciError } from '../errors.js';
import { readDocument, reasonOf, refusalOf } from '../http/response.js';
import { type Fields, parseFields } from '../json.js';
import { formatReference, type Reference, versionOf } from '../reference.js';
import type { Context } from './context.js';

const ACCEPT = [MEDIA_TYPES, DOCKER_MEDIA_TYPES].flatMap(({ index, manifest }) => [index, manifest]).join(', ');
const SLICE_BYTES = 2 ** 20;

/** The manifest or the index that a reference names. */
export function readManifest(context: Context, reference: Reference): Promise<Fields> {
  const { registry, repository } = reference;
  const name = formatReference(reference.digest ? reference : { ...reference, tag: versionOf(reference) });
  const session = context.sessionFor(reference);
  return context.retrying(async () => {
    const url = await session.urlOf(repository, `manifests/${versionOf(reference)}`);
    const request = { method: 'GET', url, headers: { accept: ACCEPT } } as const;
    const response = await session.send(request, { repository, action: 'pull' });
    if (response.status === 404) {
      const problem = `There is no image ${name} (${await reasonOf(response)}).`;
      throw new OciError(
        'image-not-found',
        problem,
        `Check its repository and ${reference.digest ? 'digest' : 'tag'}.`,
      );
    }
    if (response.status !== 200) throw await refusalOf(response, `give ${name}`);

    const bytes = await readDocument(response);
    const digest = reference.digest ?? response.headers['docker-content-digest'];
    if (isDigest(digest)) verifyBytes(bytes, digest, registry);
    const manifest = parseFields(bytes);
    if (!manifest) throw invalidImage(name, 'has no manifest in JSON, so that may not be a registry');
    return manifest;
  });
}

async function* download(context: Context, { descriptor, origin }: RemoteBlob): AsyncGenerator<Uint8Array> {
  const { registry, repository } = origin;
  const session = context.sessionFor(origin);
  const url = await session.urlOf(repository, `blobs/${descriptor.digest}`);
  const response = await session.send({ method: 'GET', url }, { repository, action: 'pull' });
  if (response.status !== 200) throw await refusalOf(response, `give ${descriptor.digest} of ${repository}`);
  yield* verifyStream(response.body, descriptor, registry);
}

function* slicesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) yield bytes.subarray(start, start + SLICE_BYTES);
}

/** The content of a blob, with reports of progress. It is proved right only at its end, and is not retried. */
export async function* openBlob(context: Context, blob: AnyBlob): AsyncGenerator<Uint8Array> {
  const { digest, size } = blob.descriptor;
  let done = 0;
  for await (const chunk of 'bytes' in blob ? slicesOf(blob.bytes) : download(context, blob)) {
    yield chunk;
    done += chunk.length;
    context.report({ type: 'transfer', digest, size, done });
  }
}
