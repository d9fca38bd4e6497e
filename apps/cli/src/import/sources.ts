import { buffer } from 'node:stream/consumers';
import type { Definition } from '@trivet/codegen';
import { findManifestFiles, parseManifests, readYamlFile } from '@trivet/manifests';
import { CliError } from '../frame/errors.js';

export interface Access {
  readonly kubeconfig: string | undefined;
  readonly context: string | undefined;
  readonly signal: AbortSignal;
}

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
export async function readSource(source: string, access: Access): Promise<Definition[]> {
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
