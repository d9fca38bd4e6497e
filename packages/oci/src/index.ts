export type { Credentials } from './auth/credentials.js';
export { parseTarget, RegistryClient, type RegistryOptions } from './client.js';
export type { AnyBlob, Artifact, Descriptor, LocalBlob, RemoteBlob } from './content.js';
export { OciError, type OciErrorCode } from './errors.js';
export {
  extendImage,
  type Image,
  type ImageChanges,
  type ImageConfig,
  imageIndex,
  imageManifest,
  type RunConfig,
} from './image/image.js';
export { createLayer, type Layer } from './image/layer.js';
export type { ChoosePlatforms } from './image/pull.js';
export type { FileQuery } from './image/read-file.js';
export { formatReference, parseReference, type Reference, type Repository } from './reference.js';
export type { BlobOutcome, RegistryEvent } from './registry/context.js';
