import type { AnyBlob, Artifact, LocalBlob } from '../content.js';
import { isDigest, verifyBytes } from '../digest.js';
import { OciError } from '../errors.js';
import { locationOf, type Response, refusalOf } from '../http/response.js';
import { checkSecure } from '../http/transport.js';
import { type Reference, type Repository, versionOf } from '../reference.js';
import type { BlobOutcome, Context } from './context.js';
import { openBlob } from './read.js';

async function expectSuccess(response: Response, action: string): Promise<Response> {
  if (response.status < 200 || response.status > 299) throw await refusalOf(response, action);
  response.discard();
  return response;
}

async function isPresent(context: Context, target: Repository, digest: string): Promise<boolean> {
  const { repository } = target;
  const session = context.sessionFor(target);
  const url = await session.urlOf(repository, `blobs/${digest}`);
  const response = await session.send({ method: 'HEAD', url }, { repository, action: 'push' });
  response.discard();
  // Whatever else is wrong, the upload will say, and with the registry's own words, which a HEAD lacks.
  return response.status === 200;
}

/** Asks the registry to link a blob from another of its repositories. It may open an upload instead, or refuse. */
async function tryMount(context: Context, target: Repository, blob: AnyBlob): Promise<Response | undefined> {
  if (!('origin' in blob) || blob.origin.registry !== target.registry) return undefined;
  const { repository } = target;
  const from = blob.origin.repository;
  const session = context.sessionFor(target);
  const query = new URLSearchParams({ mount: blob.descriptor.digest, from });
  const url = await session.urlOf(repository, `blobs/uploads/?${query}`);
  try {
    return await expectSuccess(await session.send({ method: 'POST', url }, { repository, action: 'push', from }), '');
  } catch (error) {
    if (error instanceof OciError && !error.isTransient) return undefined;
    throw error;
  }
}

async function placeBlob(context: Context, target: Repository, blob: AnyBlob): Promise<BlobOutcome> {
  const { digest, size } = blob.descriptor;
  if (await isPresent(context, target, digest)) return 'present';
  const mounting = await tryMount(context, target, blob);
  if (mounting?.status === 201) return 'mounted';

  const { repository } = target;
  const session = context.sessionFor(target);
  const access = { repository, action: 'push' } as const;
  const action = `take ${digest} into ${repository}`;
  const start = { method: 'POST', url: await session.urlOf(repository, 'blobs/uploads/') } as const;
  const opened = mounting ?? (await expectSuccess(await session.send(start, access), action));

  const url = locationOf(opened);
  checkSecure(url, opened.url);
  // The query may be signed, so it is added to and not written anew.
  url.search += `${url.search ? '&' : ''}digest=${encodeURIComponent(digest)}`;
  const headers = { 'content-type': 'application/octet-stream' };
  const body = { size, open: () => openBlob(context, blob) };
  await expectSuccess(await session.send({ method: 'PUT', url, headers, body }, access), action);
  return 'uploaded';
}

async function putManifest(context: Context, target: Reference, { descriptor, bytes }: LocalBlob): Promise<void> {
  const { registry, repository } = target;
  const session = context.sessionFor(target);
  const url = await session.urlOf(repository, `manifests/${versionOf(target)}`);
  const headers = { 'content-type': descriptor.mediaType };
  const body = { size: bytes.length, open: () => [bytes] };
  const response = await session.send({ method: 'PUT', url, headers, body }, { repository, action: 'push' });
  await expectSuccess(response, `take the manifest ${versionOf(target)} into ${repository}`);
  const stored = response.headers['docker-content-digest'];
  if (isDigest(stored)) verifyBytes(bytes, stored, registry);
}

/** An artifact after all those that it points at. */
const inOrder = (artifact: Artifact): Artifact[] => [...artifact.children.flatMap(inOrder), artifact];

/** Pushes the blobs, then the manifests by digest, and the tag last. So a push that fails leaves the tag as it was. */
export async function push(context: Context, artifact: Artifact, target: Reference): Promise<void> {
  const manifests = inOrder(artifact);
  const blobs = new Map(manifests.flatMap(({ blobs }) => blobs).map((blob) => [blob.descriptor.digest, blob]));
  for (const [digest, blob] of blobs) {
    const outcome = await context.retrying(() => placeBlob(context, target, blob));
    context.report({ type: 'blob', digest, size: blob.descriptor.size, outcome });
  }
  for (const manifest of manifests) {
    const name = manifest === artifact ? target : { ...target, digest: manifest.descriptor.digest };
    await context.retrying(() => putManifest(context, name, manifest));
  }
}
