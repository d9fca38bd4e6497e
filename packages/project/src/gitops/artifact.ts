import { isDeepStrictEqual } from 'node:util';
import {
  createLayer,
  extendImage,
  type Image,
  imageManifest,
  OciError,
  RegistryClient,
  type RegistryOptions,
} from '@trivet/oci';
import { withHeaders } from './header.js';
import { listingsFor } from './listings.js';
import type { RenderedFiles } from './render-files.js';

const EMPTY: Image = {
  config: { os: 'linux', architecture: 'amd64', rootfs: { type: 'layers', diff_ids: [] } },
  layers: [],
};

/** Argo CD and Flux both take an artifact of exactly one layer, of the type that an image's layers have. */
async function imageOf({ files, hasClusterFolders }: RenderedFiles): Promise<Image> {
  const all = withHeaders(files, listingsFor(files.keys(), hasClusterFolders));
  return extendImage(EMPTY, { layers: [await createLayer(Object.fromEntries(all))] });
}

/**
 * Pushes the files to a registry, and gives the reference by digest. The artifact holds these files and no others.
 *
 * @example
 * ```ts
 * import { type Project, pushArtifact, renderFiles } from '@trivet/project';
 *
 * export async function publish(project: Project) {
 *   const files = await renderFiles(project, { for: 'flux', fluxSource: 'OCIRepository/flux-system' });
 *   return pushArtifact('registry.example.com/team/deploy:v1', files);
 * }
 * ```
 */
export async function pushArtifact(
  reference: string,
  rendered: RenderedFiles,
  options?: RegistryOptions,
): Promise<string> {
  return new RegistryClient(options).push(imageManifest(await imageOf(rendered)), reference);
}

/**
 * Whether a registry has exactly these files under this name.
 *
 * @example
 * ```ts
 * import { isPushed, type Project, renderFiles } from '@trivet/project';
 *
 * export const isCurrent = async (project: Project) => isPushed('localhost:5000/deploy:v1', await renderFiles(project));
 * ```
 */
export async function isPushed(
  reference: string,
  rendered: RenderedFiles,
  options?: RegistryOptions,
): Promise<boolean> {
  const { config } = await imageOf(rendered);
  try {
    const [found] = await new RegistryClient(options).pullImages(reference, (platforms) => platforms);
    // These digests are of the layers before compression, which differs between versions of Node.
    return isDeepStrictEqual(found?.config.rootfs.diff_ids, config.rootfs.diff_ids);
  } catch (error) {
    if (error instanceof OciError && error.code === 'image-not-found') return false;
    throw error;
  }
}
