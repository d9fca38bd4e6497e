import { type AnyBlob, type Artifact, jsonBlob, MEDIA_TYPES, manifestOf } from '../content.js';
import type { Layer } from './layer.js';

/** How a container of an image starts. The names are the specification's. */
export interface RunConfig {
  readonly Entrypoint?: readonly string[] | undefined;
  readonly Cmd?: readonly string[] | undefined;
  readonly Env?: readonly string[] | undefined;
  readonly User?: string | undefined;
  readonly WorkingDir?: string | undefined;
  readonly ExposedPorts?: Readonly<Record<string, object>> | undefined;
  readonly [field: string]: unknown;
}

export interface ImageConfig {
  readonly os: string;
  readonly architecture: string;
  readonly variant?: string | undefined;
  readonly config?: RunConfig | undefined;
  readonly rootfs: { readonly type: string; readonly diff_ids: readonly string[] };
  readonly history?: readonly object[] | undefined;
  readonly [field: string]: unknown;
}

/** An image for one platform. */
export interface Image {
  readonly config: ImageConfig;
  readonly layers: readonly AnyBlob[];
}

export interface ImageChanges {
  readonly layers: readonly Layer[];
  /** Replaces the base's fields of the same names. `undefined` takes one out. */
  readonly run?: RunConfig | undefined;
  /** What the image's history says of the new layers. */
  readonly createdBy?: string | undefined;
}

/**
 * An image with more layers than its base. It holds no time of its own, so the same input gives the same digest.
 *
 * @example
 * ```ts
 * import { createLayer, extendImage } from '@trivet/oci';
 *
 * const scratch = { config: { os: 'linux', architecture: 'amd64', rootfs: { type: 'layers', diff_ids: [] } }, layers: [] };
 * const image = extendImage(scratch, { layers: [await createLayer({ 'note.txt': 'Hello' })], run: { User: '2000' } });
 * ```
 */
export function extendImage(base: Image, { layers, run, createdBy }: ImageChanges): Image {
  const { config, rootfs, history } = base.config;
  const diffIds = [...rootfs.diff_ids, ...layers.map(({ diffId }) => diffId)];
  // A history is optional, but one that is there must have a step for every layer.
  const earlier = history?.length ? history : base.layers.map(() => ({}));
  const steps = layers.map(() => ({ created_by: createdBy }));
  return {
    config: {
      ...base.config,
      config: { ...config, ...run },
      rootfs: { ...rootfs, diff_ids: diffIds },
      history: [...earlier, ...steps],
    },
    layers: [...base.layers, ...layers],
  };
}

/**
 * One image as something to push.
 *
 * @example
 * ```ts
 * import { type Image, imageManifest, RegistryClient } from '@trivet/oci';
 *
 * const pushImage = (image: Image) => new RegistryClient().push(imageManifest(image), 'localhost:5000/app:v1');
 * ```
 */
export const imageManifest = ({ config, layers }: Image): Artifact =>
  manifestOf(jsonBlob(MEDIA_TYPES.config, config), layers);

/**
 * The images of several platforms as something to push under one name.
 *
 * @example
 * ```ts
 * import { imageIndex, RegistryClient } from '@trivet/oci';
 *
 * const client = new RegistryClient();
 * const images = await client.pullImages('localhost:5000/app:v1', (platforms) => platforms);
 * await client.push(imageIndex(images), 'localhost:5000/copy:v1');
 * ```
 */
export function imageIndex(images: readonly Image[]): Artifact {
  const entries = images.map((image) => {
    const { architecture, os, variant } = image.config;
    return { child: imageManifest(image), platform: { architecture, os, variant } };
  });
  const index = jsonBlob(MEDIA_TYPES.index, {
    schemaVersion: 2,
    mediaType: MEDIA_TYPES.index,
    manifests: entries.map(({ child, platform }) => ({ ...child.descriptor, platform })),
  });
  return { ...index, blobs: [], children: entries.map(({ child }) => child) };
}
