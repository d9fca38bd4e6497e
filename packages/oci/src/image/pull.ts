import { buffer } from 'node:stream/consumers';
import { type Annotations, type Descriptor, DOCKER_MEDIA_TYPES, MEDIA_TYPES } from '../content.js';
import { isDigest } from '../digest.js';
import { invalidImage } from '../errors.js';
import { LARGEST_DOCUMENT } from '../http/response.js';
import { type Fields, fieldsOf, isFields, parseFields, textOf } from '../json.js';
import { formatReference, type Reference, repositoryOf } from '../reference.js';
import type { Context } from '../registry/context.js';
import { openBlob, readManifest } from '../registry/read.js';
import type { Image, ImageConfig } from './image.js';

/** Given the platforms that there are, such as `linux/amd64`, says which are wanted. It may throw. */
export type ChoosePlatforms = (offered: readonly string[]) => readonly string[];

/** The platform of an index's entries that are no images, such as attestations. */
const NO_PLATFORM = 'unknown/unknown';

/** Other tools too take an image that names no platform for the usual one. */
const platformOf = ({ os, architecture }: Fields): string =>
  `${textOf(os) ?? 'linux'}/${textOf(architecture) ?? 'amd64'}`;

function descriptorOf(value: unknown, name: string): Descriptor {
  const { mediaType, digest, size, annotations } = fieldsOf(value);
  if (typeof mediaType !== 'string' || !isDigest(digest) || typeof size !== 'number') {
    throw invalidImage(name, 'has a manifest with an entry that lacks a media type, a digest or a size');
  }
  return {
    // An OCI manifest must not use Docker's name for the same format.
    mediaType: mediaType === DOCKER_MEDIA_TYPES.layer ? MEDIA_TYPES.layer : mediaType,
    digest,
    size,
    annotations: isFields(annotations) ? (annotations as Annotations) : undefined,
  };
}

async function imageOf(context: Context, reference: Reference, manifest: Fields): Promise<Image> {
  const name = formatReference(reference);
  const origin = repositoryOf(reference);
  if (!Array.isArray(manifest.layers)) throw invalidImage(name, 'has no list of layers');
  const descriptor = descriptorOf(manifest.config, name);
  if (descriptor.mediaType !== MEDIA_TYPES.config && descriptor.mediaType !== DOCKER_MEDIA_TYPES.config) {
    throw invalidImage(name, `is not an image, but of the type ${manifest.artifactType ?? descriptor.mediaType}`);
  }
  if (descriptor.size > LARGEST_DOCUMENT) throw invalidImage(name, 'has a configuration of more than 4 MiB');

  const layers = manifest.layers.map((layer) => ({ descriptor: descriptorOf(layer, name), origin }));
  const config = parseFields(await context.retrying(() => buffer(openBlob(context, { descriptor, origin }))));
  const diffIds = fieldsOf(config?.rootfs).diff_ids ?? [];
  if (!config || !Array.isArray(diffIds) || diffIds.length !== layers.length) {
    throw invalidImage(name, 'has a configuration that does not list its layers');
  }
  return { config: { ...config, rootfs: { type: 'layers', diff_ids: diffIds } } as unknown as ImageConfig, layers };
}

/** The entries of an index by platform. Of several variants, the lowest is kept, which runs on the most machines. */
function entriesByPlatform(entries: readonly unknown[]): Map<string, Fields> {
  const variantOf = (entry: Fields): string => textOf(fieldsOf(entry.platform).variant) ?? '';
  const byPlatform = new Map<string, Fields>();
  for (const entry of entries.map(fieldsOf)) {
    const platform = platformOf(fieldsOf(entry.platform));
    const other = byPlatform.get(platform);
    if (!other || variantOf(entry) < variantOf(other)) byPlatform.set(platform, entry);
  }
  byPlatform.delete(NO_PLATFORM);
  return byPlatform;
}

export async function pullImages(context: Context, reference: Reference, choose: ChoosePlatforms): Promise<Image[]> {
  const top = await readManifest(context, reference);
  if (!Array.isArray(top.manifests)) {
    const image = await imageOf(context, reference, top);
    const platform = platformOf(image.config);
    return choose([platform]).includes(platform) ? [image] : [];
  }

  const entries = entriesByPlatform(top.manifests);
  const images: Image[] = [];
  for (const platform of choose([...entries.keys()])) {
    const entry = entries.get(platform);
    if (!entry) continue;
    const { digest } = descriptorOf(entry, formatReference(reference));
    const image = await imageOf(context, reference, await readManifest(context, { ...reference, digest }));
    // Often only the index knows the variant.
    const variant = image.config.variant ?? textOf(fieldsOf(entry.platform).variant);
    images.push({ ...image, config: { ...image.config, variant } });
  }
  return images;
}
