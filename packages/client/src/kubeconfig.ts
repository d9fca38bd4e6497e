import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { ClientError, messageOf } from './errors.js';

export interface ClusterEntry {
  server?: string;
  'certificate-authority'?: string;
  'certificate-authority-data'?: string;
  'insecure-skip-tls-verify'?: boolean;
  'tls-server-name'?: string;
  'proxy-url'?: string;
  'disable-compression'?: boolean;
  extensions?: { name: string; extension?: unknown }[];
}

export interface ExecEntry {
  apiVersion: string;
  command: string;
  args?: string[] | null;
  env?: { name: string; value: string }[] | null;
  installHint?: string;
  interactiveMode?: 'Never' | 'IfAvailable' | 'Always';
  provideClusterInfo?: boolean;
}

export interface UserEntry {
  token?: string;
  tokenFile?: string;
  username?: string;
  password?: string;
  'client-certificate'?: string;
  'client-certificate-data'?: string;
  'client-key'?: string;
  'client-key-data'?: string;
  as?: string;
  'as-uid'?: string;
  'as-groups'?: string[];
  'as-user-extra'?: Record<string, string[]>;
  exec?: ExecEntry;
  'auth-provider'?: { name: string; config?: ProviderConfig };
}

export type ProviderConfig = Readonly<Record<string, string | undefined>>;

/** Where a user's entry is. */
export interface UserPlace {
  readonly path: string;
  readonly name: string;
}

interface ContextEntry {
  cluster?: string;
  user?: string;
  namespace?: string;
}

interface File {
  'current-context'?: string;
  clusters?: { name: string; cluster?: ClusterEntry }[];
  users?: { name: string; user?: UserEntry }[];
  contexts?: { name: string; context?: ContextEntry }[];
}

/** One context of a kubeconfig, with what it refers to. */
export interface Selection {
  readonly cluster: ClusterEntry;
  readonly user: UserEntry;
  readonly place?: UserPlace | undefined;
  readonly namespace?: string | undefined;
}

export function badConfig(message: string, fix: string, options?: readonly string[]): ClientError {
  return new ClientError('kubeconfig', message, fix, { options });
}

/**
 * Merges the files as kubectl does: the first to set a name or the current context wins, and a missing file is
 * passed over. Gives nothing if they hold no configuration at all.
 */
export async function selectContext(paths: readonly string[], wanted?: string): Promise<Selection | undefined> {
  const files = await Promise.all(paths.map(readFile));
  const contexts = files.flatMap((file) => file.contexts ?? []);
  const name = wanted || files.find((file) => file['current-context'])?.['current-context'];
  if (!name && contexts.length === 0) return undefined;

  const context = contexts.find((entry) => entry.name === name)?.context;
  if (!context) {
    const known = [...new Set(contexts.map((entry) => entry.name))].join(', ');
    throw badConfig(
      name ? `The kubeconfig has no context named "${name}".` : 'The kubeconfig has no current context.',
      known ? `Choose one with \`context\`: ${known}.` : `Check ${paths.join(' and ')}.`,
      ['context'],
    );
  }
  const cluster = files.flatMap((file) => file.clusters ?? []).find((entry) => entry.name === context.cluster);
  const user = files.flatMap((file) => file.users ?? []).find((entry) => entry.name === context.user);
  if (!cluster || (context.user && !user)) {
    const missing = cluster ? `user "${context.user}"` : `cluster "${context.cluster}"`;
    throw badConfig(`Context "${name}" names the ${missing}, which the kubeconfig lacks.`, 'Add it to the kubeconfig.');
  }
  const path = user && paths[files.findIndex((file) => file.users?.includes(user))];
  const place = path ? { path, name: user.name } : undefined;
  return { cluster: cluster.cluster ?? {}, user: user?.user ?? {}, place, namespace: context.namespace };
}

const providerIn = (file: File, name: string): UserEntry['auth-provider'] =>
  file.users?.find((entry) => entry.name === name)?.user?.['auth-provider'];

export async function readProviderConfig({ path, name }: UserPlace): Promise<ProviderConfig> {
  return providerIn(await readFile(path), name)?.config ?? {};
}

/** Like kubectl, this writes the whole file anew, and in place. One that is read-only stays as it is. */
export async function writeProviderConfig({ path, name }: UserPlace, changes: ProviderConfig): Promise<void> {
  const { dump } = await import('js-yaml');
  const text = readText(path);
  const file = (await parse(text)) as File;
  const provider = providerIn(file, name);
  if (!provider) return;
  provider.config = { ...provider.config, ...changes };
  try {
    writeFileSync(path, text.startsWith('{') ? `${JSON.stringify(file, null, 2)}\n` : dump(file, { lineWidth: -1 }));
  } catch (error) {
    if (['EACCES', 'EPERM', 'EROFS'].includes((error as NodeJS.ErrnoException).code ?? '')) return;
    throw badConfig(`Cannot store the new token in ${path}: ${messageOf(error)}`, 'Check the file, and log in again.');
  }
}

/** Windows PowerShell writes UTF-16, and kubectl reads that. */
function readText(path: string): string {
  const bytes = readFileSync(path);
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
}

async function readFile(path: string): Promise<File> {
  try {
    const file = await parse(readText(path));
    if (typeof file !== 'object' || Array.isArray(file)) throw new Error('it is not a mapping');
    return anchorPaths(file as File, dirname(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return {};
    // Only the first line: a YAML error goes on to quote the file, credentials included.
    throw badConfig(`Cannot read the kubeconfig ${path}: ${messageOf(error).split('\n')[0]}`, 'Repair the file.');
  }
}

async function parse(text: string): Promise<unknown> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    const { CORE_SCHEMA, loadAll, mergeTag } = await import('js-yaml');
    // As in kubectl, the last of two equal keys wins, and `<<` merges.
    return loadAll(text, { json: true, schema: CORE_SCHEMA.withTags(mergeTag) })[0] ?? {};
  }
}

/** Paths in a kubeconfig are relative to the file that holds them. */
function anchorPaths(file: File, folder: string): File {
  if (file.contexts?.some((entry) => !entry?.name)) throw new Error('a context has no name');
  for (const { cluster } of file.clusters ?? []) {
    if (cluster?.['certificate-authority']) {
      cluster['certificate-authority'] = resolve(folder, cluster['certificate-authority']);
    }
  }
  for (const { user } of file.users ?? []) {
    for (const field of ['tokenFile', 'client-certificate', 'client-key'] as const) {
      if (user?.[field]) user[field] = resolve(folder, user[field]);
    }
    if (user?.exec && /[/\\]/.test(user.exec.command)) user.exec.command = resolve(folder, user.exec.command);
  }
  return file;
}

/** Reads a value that a kubeconfig gives either inline, as base64, or as a file. */
export function dataOrFile(data: string | undefined, path: string | undefined): string | undefined {
  if (data) return Buffer.from(data, 'base64').toString();
  try {
    return path ? readFileSync(path, 'utf8') : undefined;
  } catch (error) {
    throw badConfig(`Cannot read ${path}: ${messageOf(error)}`, 'Correct the path in the kubeconfig.');
  }
}
