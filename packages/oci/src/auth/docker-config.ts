import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { OciError } from '../errors.js';
import type { Environment } from '../http/proxy.js';
import { type Fields, fieldsOf, parseFields, textOf } from '../json.js';
import { canonicalRegistry, DOCKER_HUB } from '../reference.js';
import type { Credentials, Login } from './credentials.js';
import { askHelper } from './helper.js';

/** Docker keeps its login to Docker Hub under this name. */
const DOCKER_HUB_SERVER = 'https://index.docker.io/v1/';

const badConfig = (file: string, problem: string): OciError =>
  new OciError('docker-config', `${file} ${problem}.`, 'Correct it, or name another folder in DOCKER_CONFIG.');

async function readConfig(file: string): Promise<Fields> {
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    if (code === 'ENOENT') return Buffer.of();
    throw badConfig(file, `cannot be read (${code})`);
  });
  if (bytes.toString().trim() === '') return {};
  const config = parseFields(bytes);
  if (!config) throw badConfig(file, 'is not a JSON object in UTF-8');
  return config;
}

/** The entry of a table for a registry. Its key may be a whole URL, as old versions of Docker wrote it. */
function entryFor(table: unknown, registry: string): unknown {
  const entries = Object.entries(fieldsOf(table));
  const registryOf = (key: string): string => canonicalRegistry(key.replace(/^https?:\/\/|\/.*/g, ''));
  const found = entries.find(([key]) => key === registry) ?? entries.find(([key]) => registryOf(key) === registry);
  return found?.[1];
}

function credentialsIn(entry: Fields, file: string): Credentials | undefined {
  const registryToken = textOf(entry.registrytoken);
  if (registryToken) return { registryToken };
  const identityToken = textOf(entry.identitytoken);
  if (identityToken) return { identityToken };

  const auth = textOf(entry.auth);
  const [, username = textOf(entry.username), password = textOf(entry.password)] =
    /^([^:]*):(.*)$/s.exec(Buffer.from(auth ?? '', 'base64').toString()) ?? [];
  if (username !== undefined && password !== undefined) return { username, password };
  if (auth) throw badConfig(file, 'has an "auth" that is not "user:password" in base64');
  return undefined;
}

/** The login that Docker would use for a registry: from its own helper, else from the store, else from the file. */
export async function dockerLogin(registry: string, env: Environment, signal?: AbortSignal): Promise<Login> {
  const file = join(env.DOCKER_CONFIG || join(env.HOME || homedir(), '.docker'), 'config.json');
  const { credHelpers, credsStore, auths } = await readConfig(file);

  // An empty name in credHelpers exempts a registry from the store.
  const helper = textOf(entryFor(credHelpers, registry) ?? credsStore);
  if (helper) {
    const program = `docker-credential-${helper}`;
    const server = registry === DOCKER_HUB ? DOCKER_HUB_SERVER : registry;
    const credentials = await askHelper({ program, server, file, env, signal });
    if (credentials) return { credentials, source: program };
  }
  return { credentials: credentialsIn(fieldsOf(entryFor(auths, registry)), file), source: file };
}
