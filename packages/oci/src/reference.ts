import { isDigest } from './digest.js';
import { OciError } from './errors.js';

/** Where images are kept. */
export interface Repository {
  /** A host, with its port if it has one. */
  readonly registry: string;
  /** The path in the registry, such as `library/node`. */
  readonly repository: string;
}

/** One image. If it has a digest, its tag does not count. With neither, it means the tag `latest`. */
export interface Reference extends Repository {
  readonly tag?: string | undefined;
  readonly digest?: string | undefined;
}

export const DOCKER_HUB = 'docker.io';

const PARTS = /^([^@]*?)(?::([^/:@]*))?(?:@(.*))?$/s;
const HOST = /^(?:[a-z\d](?:[a-z\d.-]*[a-z\d])?|\[[\da-f:]+\])(?::\d+)?$/i;
const PATH_STEP = /^[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*$/;
const TAG = /^\w[\w.-]{0,127}$/;
const LONGEST_PATH = 255;

/** Docker Hub has several names. */
export const canonicalRegistry = (host: string): string =>
  /^(index\.|registry-1\.)?docker\.io$/i.test(host) ? DOCKER_HUB : host;

/** As in Docker, the first step of a name is a registry only if no repository could be called so. */
function splitName(name: string): Repository {
  const [first = '', ...rest] = name.split('/');
  const isHost = rest.length > 0 && (first === 'localhost' || /[.:A-Z]/.test(first));
  const registry = isHost ? canonicalRegistry(first) : DOCKER_HUB;
  const path = isHost ? rest.join('/') : name;
  const isOfficial = registry === DOCKER_HUB && !path.includes('/');
  return { registry, repository: isOfficial ? `library/${path}` : path };
}

function problemWith({ registry, repository, tag, digest }: Reference): string | undefined {
  if (!HOST.test(registry) || !URL.canParse(`https://${registry}`)) return 'its registry is not a host and a port';
  if (repository.length > LONGEST_PATH) return `a repository may have ${LONGEST_PATH} characters`;
  if (/[A-Z]/.test(repository)) return 'a repository must be in lower case';
  if (!repository.split('/').every((step) => PATH_STEP.test(step))) {
    return 'a repository is made of letters and digits, joined by "/", ".", "_" or "-"';
  }
  if (tag !== undefined && !TAG.test(tag)) return 'a tag has 1 to 128 letters, digits, ".", "_" or "-"';
  if (digest !== undefined && !isDigest(digest)) return 'a digest is "sha256:" and 64 hexadecimal digits';
  return undefined;
}

/**
 * Reads the name of an image as Docker does.
 *
 * @example
 * ```ts
 * import { parseReference } from '@trivet/oci';
 *
 * parseReference('node:24-slim'); // { registry: 'docker.io', repository: 'library/node', tag: '24-slim' }
 * ```
 */
export function parseReference(text: string): Reference {
  const [, name = '', tag, digest] = PARTS.exec(text) ?? [];
  const reference = { ...splitName(name), tag, digest };
  const problem = text.includes('://') ? 'it must not start as a URL does' : problemWith(reference);
  if (!problem) return reference;
  // What comes before an @ may be a password.
  const shown = JSON.stringify(text.replace(/[^/]*:[^/]*@(?=[^@]*\/)/, '…@'));
  const fix = 'Write it as in registry.example.com/team/app:v1.';
  throw new OciError('invalid-reference', `${shown} is not the name of an image: ${problem}.`, fix);
}

/**
 * The full name of an image or a repository, with its registry.
 *
 * @example
 * ```ts
 * import { formatReference, parseReference } from '@trivet/oci';
 *
 * formatReference(parseReference('node:24-slim')); // 'docker.io/library/node:24-slim'
 * ```
 */
export function formatReference({ registry, repository, tag, digest }: Reference): string {
  return `${registry}/${repository}${tag ? `:${tag}` : ''}${digest ? `@${digest}` : ''}`;
}

/** What follows `/manifests/` in the address of an image. */
export const versionOf = ({ tag, digest }: Reference): string => digest ?? tag ?? 'latest';

export const repositoryOf = ({ registry, repository }: Repository): Repository => ({ registry, repository });
