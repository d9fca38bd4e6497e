// What a registry holds, as plain data. It knows nothing of images, so any other artifact is made of the same parts.
import { digestOf } from './digest.js';
import type { Repository } from './reference.js';

export const MEDIA_TYPES = {
  index: 'application/vnd.oci.image.index.v1+json',
  manifest: 'application/vnd.oci.image.manifest.v1+json',
  config: 'application/vnd.oci.image.config.v1+json',
  layer: 'application/vnd.oci.image.layer.v1.tar+gzip',
} as const;

/** Docker's older names for the same formats. */
export const DOCKER_MEDIA_TYPES = {
  index: 'application/vnd.docker.distribution.manifest.list.v2+json',
  manifest: 'application/vnd.docker.distribution.manifest.v2+json',
  config: 'application/vnd.docker.container.image.v1+json',
  layer: 'application/vnd.docker.image.rootfs.diff.tar.gzip',
} as const;

export type Annotations = Readonly<Record<string, string>>;

/** How a manifest points at other content. */
export interface Descriptor {
  readonly mediaType: string;
  readonly digest: string;
  readonly size: number;
  readonly annotations?: Annotations | undefined;
}

/** Content in memory. */
export interface LocalBlob {
  readonly descriptor: Descriptor;
  readonly bytes: Uint8Array;
}

/** Content in a registry. It is read only when it is needed, and never held whole. */
export interface RemoteBlob {
  readonly descriptor: Descriptor;
  readonly origin: Repository;
}

export type AnyBlob = LocalBlob | RemoteBlob;

/** A manifest or an index, with all that it points at: what can be pushed. */
export interface Artifact extends LocalBlob {
  readonly blobs: readonly AnyBlob[];
  readonly children: readonly Artifact[];
}

export function localBlob(mediaType: string, bytes: Uint8Array, annotations?: Annotations): LocalBlob {
  return { descriptor: { mediaType, digest: digestOf(bytes), size: bytes.length, annotations }, bytes };
}

export const jsonBlob = (mediaType: string, value: object): LocalBlob =>
  localBlob(mediaType, Buffer.from(JSON.stringify(value)));

/** The manifest of a configuration and its layers. Their media types say whether that is an image. */
export function manifestOf(config: LocalBlob, layers: readonly AnyBlob[]): Artifact {
  const manifest = jsonBlob(MEDIA_TYPES.manifest, {
    schemaVersion: 2,
    mediaType: MEDIA_TYPES.manifest,
    config: config.descriptor,
    layers: layers.map(({ descriptor }) => descriptor),
  });
  return { ...manifest, blobs: [...layers, config], children: [] };
}
