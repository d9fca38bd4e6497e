import { buffer } from 'node:stream/consumers';
import { type Definition, isDefinition } from '@trivet/codegen';
import { findManifestFiles, parseManifests, readYamlFile } from '@trivet/manifests';
import { CliError } from '../frame/errors.js';
import { groupOf, isWanted } from './groups.js';

export interface Access {
  readonly kubeconfig: string | undefined;
  readonly context: string | undefined;
  readonly signal: AbortSignal;
}

export interface Found {
  /** The CRDs and XRDs of the wanted groups. */
  readonly definitions: readonly Definition[];
  /** The groups of all that the source holds. */
  readonly groups: readonly string[];
}

const PACKAGE_SCHEME = 'oci://';

/** The reader refuses more than 32 MiB, so a download can stop just beyond that. */
const ENOUGH = 33 * 2 ** 20;

async function download(url: URL, name: string, signal: AbortSignal): Promise<Uint8Array> {
  const failed = (reason: string, fix = 'Check the URL, or save the file and import that.'): CliError =>
    new CliError('download-failed', `Could not download ${name}: ${reason}.`, fix);
  if (url.username || url.password) throw failed('the URL holds credentials');
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw failed(`${response.status} ${response.statusText}`.trim());
    if (response.headers.get('content-type')?.startsWith('text/html')) {
      throw failed('it is a web page', 'Use the URL of the raw file.');
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > ENOUGH) break;
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof CliError || !(error instanceof Error)) throw error;
    if (signal.aborted && error.name !== 'TimeoutError') throw signal.reason;
    throw failed(error.cause instanceof Error ? error.cause.message : error.message);
  }
}

async function fromCluster({ kubeconfig, context, signal }: Access): Promise<Definition[]> {
  const { createClient } = await import('@trivet/client');
  const client = await createClient({ kubeconfig, context });
  try {
    const { items } = await client
      .with({ signal })
      .list({ apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' });
    return items.map((manifest) => ({ manifest, origin: `${manifest.metadata.name} in the cluster` }));
  } finally {
    client.close();
  }
}

const objectsIn = (bytes: Uint8Array, name: string): Definition[] =>
  parseManifests(bytes, name).map(({ manifest, file, line }) => ({ manifest, origin: `${file}:${line}` }));

/** Every object that a source holds, of whatever kind. */
async function objectsOf(source: string, access: Access): Promise<Definition[]> {
  if (source === 'cluster') return fromCluster(access);
  if (source === '-') return objectsIn(await buffer(process.stdin), 'stdin');
  if (!/^https?:\/\//.test(source))
    return findManifestFiles(source).flatMap((file) => objectsIn(readYamlFile(file), file));
  if (!URL.canParse(source)) throw new CliError('usage', 'That is not a valid URL.', 'Check its host and port.');
  const url = new URL(source);
  // The query may hold a token.
  const name = url.origin + url.pathname;
  return objectsIn(await download(url, name, access.signal), name);
}

export const combine = (found: readonly Found[]): Found => ({
  definitions: found.flatMap(({ definitions }) => definitions),
  groups: found.flatMap(({ groups }) => groups),
});

function select(objects: readonly Definition[], patterns: readonly string[]): Found {
  const all = objects.filter(({ manifest }) => isDefinition(manifest));
  return { definitions: all.filter((each) => isWanted(groupOf(each), patterns)), groups: all.map(groupOf) };
}

/** A definition that is parsed when it is read, and not kept. All of a provider's at once would fill gigabytes. */
function unparsed(bytes: Uint8Array, origin: string): Definition {
  return {
    origin,
    get manifest(): unknown {
      return parseManifests(bytes, origin)[0]?.manifest;
    },
  };
}

/** Parsing is most of the work, so the documents that are plainly of other groups are passed over. */
async function fromPackage(reference: string, patterns: readonly string[], signal: AbortSignal): Promise<Found> {
  const { readPackage } = await import('./package.js');
  const documents = await readPackage(reference, signal).catch((error: unknown) => {
    if (!(error instanceof Error && error.name === 'TimeoutError')) throw error;
    throw new CliError('download-failed', `Could not download ${reference} in time.`, 'Give a longer --timeout.');
  });
  const found = documents.map(({ bytes, group }, index): Found => {
    const origin = `${reference} (document ${index + 1})`;
    if (!group) return select(objectsIn(bytes, origin), patterns);
    return { definitions: isWanted(group, patterns) ? [unparsed(bytes, origin)] : [], groups: [group] };
  });
  return combine(found);
}

function noDefinitions(source: string): CliError {
  const name = source === '-' ? 'Standard input' : source === 'cluster' ? 'The cluster' : source.split('?')[0];
  const fix = source.startsWith(PACKAGE_SCHEME)
    ? 'If the kinds are in packages that it depends on, import those.'
    : 'The built-in kinds are in @trivet/kinds.';
  return new CliError('no-definitions', `${name} has no CRD or XRD.`, fix);
}

/** The definitions in a source, of the groups that `patterns` take. Refuses a source that has none of any group. */
export async function readSource(source: string, patterns: readonly string[], access: Access): Promise<Found> {
  const found = source.startsWith(PACKAGE_SCHEME)
    ? await fromPackage(source.slice(PACKAGE_SCHEME.length), patterns, access.signal)
    : select(await objectsOf(source, access), patterns);
  if (found.groups.length === 0) throw noDefinitions(source);
  return found;
}
