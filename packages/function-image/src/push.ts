import { TrivetError } from '@trivet/core';
import {
  createLayer,
  extendImage,
  type Image,
  imageIndex,
  type Layer,
  OciError,
  parseReference,
  parseTarget,
  RegistryClient,
  type RegistryEvent,
  type RegistryOptions,
} from '@trivet/oci';
import { type BundleOptions, bundleFunction, type FunctionBundle } from './bundle.js';
import {
  BUNDLE,
  DEFAULT_BASE,
  ENTRY_POINT,
  HOME,
  METADATA,
  PACKAGE_LAYER,
  PACKAGE_PLATFORM,
  PORT,
  USER,
} from './layout.js';

const PLATFORMS = [PACKAGE_PLATFORM, 'linux/arm64'];

export type PushEvent =
  | RegistryEvent
  | { readonly type: 'bundled'; readonly functionName: string; readonly size: number }
  | { readonly type: 'base'; readonly base: string; readonly platforms: readonly string[] };

export interface PushOptions extends BundleOptions, Omit<RegistryOptions, 'onEvent'> {
  /** The name and tag to push to. */
  readonly image: string;
  /** An image with Node 20.19 or later on its PATH, as `node`. By default `node:24-slim`, from Docker Hub. */
  readonly base?: string | undefined;
  readonly onEvent?: ((event: PushEvent) => void) | undefined;
}

export interface PushedFunction {
  readonly functionName: string;
  /** The reference by digest. */
  readonly image: string;
  readonly platforms: readonly string[];
}

async function pullBase(client: RegistryClient, base: string): Promise<Image[]> {
  const refuse = (code: string, problem: string, fix: string, cause?: unknown): TrivetError =>
    new TrivetError(code, problem, { fix, options: ['base'], source: undefined, cause });

  function choose(offered: readonly string[]): string[] {
    if (offered.includes(PACKAGE_PLATFORM)) return PLATFORMS;
    const problem = `The base ${base} is for ${offered.join(', ') || 'no platform'}, and not for ${PACKAGE_PLATFORM}.`;
    const fix = 'Crossplane reads a package from that platform, even on an Arm cluster. Give a `base` that has it.';
    throw refuse('invalid-image', problem, fix);
  }

  try {
    return await client.pullImages(base, choose);
  } catch (error) {
    if (!(error instanceof OciError)) throw error;
    const problem = `Could not read the base ${base}. ${error.message}`;
    throw refuse(error.code, problem, `${error.fix} To use another base, give \`base\`.`, error);
  }
}

/** A base may be a package itself, and Crossplane refuses an image with two layers that claim to hold the metadata. */
function withoutPackageMark(base: Image): Image {
  const layers = base.layers.map((layer) => {
    if (!layer.descriptor.annotations) return layer;
    const { [PACKAGE_LAYER.key]: _mark, ...annotations } = layer.descriptor.annotations;
    return { ...layer, descriptor: { ...layer.descriptor, annotations } };
  });
  return { ...base, layers };
}

function layersOf({ code, metadata }: FunctionBundle): Promise<Layer[]> {
  return Promise.all([
    createLayer({ [`${HOME.slice(1)}/${BUNDLE}`]: code }),
    createLayer({ [METADATA]: metadata }, { [PACKAGE_LAYER.key]: PACKAGE_LAYER.value }),
  ]);
}

function functionImage(base: Image, layers: readonly Layer[]): Image {
  const run = {
    Entrypoint: ENTRY_POINT,
    // The base's would become the function's arguments.
    Cmd: undefined,
    User: USER,
    WorkingDir: HOME,
    ExposedPorts: { ...base.config.config?.ExposedPorts, [`${PORT}/tcp`]: {} },
  };
  return extendImage(withoutPackageMark(base), { layers, run, createdBy: 'trivet crossplane push' });
}

/**
 * Bundles the compositions that `files` default-export, adds them to a base image, and pushes the result for amd64, and
 * for arm64 if the base has that. The same sources and base give the same digest. The tag moves last.
 *
 * @example
 * ```ts
 * import { pushFunction } from '@trivet/function-image';
 *
 * const { image } = await pushFunction(['app.ts'], { image: 'registry.example.com/team/function-app:v1' });
 * console.log(image); // registry.example.com/team/function-app@sha256:…
 * ```
 */
export async function pushFunction(files: readonly string[], options: PushOptions): Promise<PushedFunction> {
  const { image: target, base = DEFAULT_BASE, onEvent } = options;
  // A mistyped name, or a base that will not do, is refused before anything is built.
  parseTarget(target);
  parseReference(base);
  const client = new RegistryClient(options);
  const bases = await pullBase(client, base);

  const bundled = await bundleFunction(files, options);
  const { functionName } = bundled;
  onEvent?.({ type: 'bundled', functionName, size: Buffer.byteLength(bundled.code) });

  const platforms = bases.map(({ config }) => `${config.os}/${config.architecture}`);
  onEvent?.({ type: 'base', base, platforms });

  const layers = await layersOf(bundled);
  const index = imageIndex(bases.map((each) => functionImage(each, layers)));
  return { functionName, image: await client.push(index, target), platforms };
}
