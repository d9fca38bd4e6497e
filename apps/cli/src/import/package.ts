// Crossplane's packages, by its specification of xpkg: an image with a stream of YAML documents in /package.yaml.
import { type AnyBlob, RegistryClient } from '@trivet/oci';
import { CliError } from '../frame/errors.js';
import { registryProgress } from '../frame/registry-progress.js';

const FILE = 'package.yaml';
/** The most that Crossplane itself reads. */
const LARGEST_FILE = 200 * 2 ** 20;
const USUAL_PLATFORM = 'linux/amd64';

/** One document of a package, not yet parsed. */
export interface PackageDocument {
  readonly bytes: Buffer;
  /** The group of a CRD or an XRD, if that is plain to see without parsing. */
  readonly group: string | undefined;
}

function notPackage(reference: string, why: string): CliError {
  const fix = 'Name the image of a provider or a configuration, as in its spec.package.';
  return new CliError('no-definitions', `${reference} is not a Crossplane package: ${why}.`, fix);
}

/** The layer that is marked as the package's. An older package marks none, and then all of them count. */
function layersToRead(layers: readonly AnyBlob[], reference: string): readonly AnyBlob[] {
  const marked = layers.filter(({ descriptor }) => descriptor.annotations?.['io.crossplane.xpkg'] === 'base');
  if (marked.length > 1) throw notPackage(reference, 'several layers are marked as its base');
  return marked.length === 1 ? marked : layers;
}

async function download(reference: string, signal: AbortSignal): Promise<Uint8Array> {
  const client = new RegistryClient({ signal, onEvent: registryProgress() });
  const [image] = await client.pullImages(reference, (offered) => (offered.length === 1 ? offered : [USUAL_PLATFORM]));
  if (!image) throw notPackage(reference, `it has no image for ${USUAL_PLATFORM}`);
  const bytes = await client.readFile(layersToRead(image.layers, reference), { path: FILE, maxBytes: LARGEST_FILE });
  if (!bytes) throw notPackage(reference, `it has no /${FILE}`);
  return bytes;
}

/** Cuts before each line of `---`. A provider's stream is far more than the parser takes at once. */
function* split(stream: Buffer): Generator<Buffer> {
  let start = 0;
  for (let at = stream.indexOf('\n---'); at >= 0; at = stream.indexOf('\n---', at + 1)) {
    const following = stream.toString('latin1', at + 4, at + 5);
    if (/[^\s#]/.test(following)) continue;
    yield stream.subarray(start, at + 1);
    start = at + 1;
  }
  yield stream.subarray(start);
}

/** Packages are written by a program, in one layout. In that, the group is the only `group` at the second level. */
function peekAtGroup(bytes: Buffer): string | undefined {
  const text = bytes.toString('latin1');
  if (!/^kind: (Custom|Composite)ResourceDefinition$/m.test(text)) return undefined;
  const [only, another] = text.matchAll(/\n {2}group: ([a-z\d.-]+)\r?\n/g);
  return another ? undefined : only?.[1];
}

export async function readPackage(reference: string, signal: AbortSignal): Promise<PackageDocument[]> {
  const { buffer, byteOffset, length } = await download(reference, signal);
  const documents = split(Buffer.from(buffer, byteOffset, length));
  return Array.from(documents, (bytes) => ({ bytes, group: peekAtGroup(bytes) }));
}
