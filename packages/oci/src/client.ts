import type { Credentials, Login } from './auth/credentials.js';
import { dockerLogin } from './auth/docker-config.js';
import type { AnyBlob, Artifact } from './content.js';
import { OciError } from './errors.js';
import type { Environment } from './http/proxy.js';
import { type RetryPolicy, withRetries } from './http/retry.js';
import { Transport } from './http/transport.js';
import type { Image } from './image/image.js';
import { type ChoosePlatforms, pullImages } from './image/pull.js';
import { type FileQuery, readFile } from './image/read-file.js';
import { formatReference, parseReference, type Reference, repositoryOf } from './reference.js';
import type { Context, RegistryEvent } from './registry/context.js';
import { push } from './registry/push.js';
import { Session } from './registry/session.js';

export interface RegistryOptions {
  /** By registry, such as `registry.example.com`. For any other, Docker's `config.json` is asked. */
  readonly credentials?: Readonly<Record<string, Credentials>> | undefined;
  /** Gives DOCKER_CONFIG, HTTPS_PROXY and NO_PROXY, and the helpers' environment. `process.env` by default. */
  readonly env?: Environment | undefined;
  readonly retry?: Partial<RetryPolicy> | undefined;
  /** How long a connection may be silent. Default 60,000. */
  readonly idleTimeoutMs?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onEvent?: ((event: RegistryEvent) => void) | undefined;
}

function createContext(options: RegistryOptions): Context {
  const { credentials = {}, env = process.env, retry, idleTimeoutMs = 60_000, signal, onEvent = () => {} } = options;
  const transport = new Transport({ env, signal, idleTimeoutMs });
  const sessions = new Map<string, Session>();

  async function loginFor(registry: string): Promise<Login> {
    const given = credentials[registry];
    return given ? { credentials: given, source: 'the given credentials' } : dockerLogin(registry, env, signal);
  }
  const onRetry = (error: OciError, delayMs: number): void => onEvent({ type: 'retry', error, delayMs });

  return {
    sessionFor({ registry }) {
      const session = sessions.get(registry) ?? new Session(registry, transport, () => loginFor(registry));
      sessions.set(registry, session);
      return session;
    },
    retrying: (step) => withRetries(step, { retry, signal, onRetry }),
    report: onEvent,
  };
}

/**
 * Reads the name to push to, as `push` does. A caller can so refuse a wrong one before it builds anything.
 *
 * @example
 * ```ts
 * import { parseTarget } from '@trivet/oci';
 *
 * parseTarget('registry.example.com/team/app').tag; // 'latest'
 * ```
 */
export function parseTarget(text: string): Reference {
  const reference = parseReference(text);
  if (!reference.digest) return { ...reference, tag: reference.tag ?? 'latest' };
  const problem = `Nothing can be pushed to ${text}: a digest follows from the content.`;
  throw new OciError('invalid-reference', problem, 'Give a tag in its place.');
}

/**
 * Pulls from and pushes to any number of registries. Every digest is verified. It needs no closing.
 *
 * @example
 * ```ts
 * import { createLayer, extendImage, imageIndex, RegistryClient } from '@trivet/oci';
 *
 * const client = new RegistryClient();
 * const bases = await client.pullImages('localhost:5000/base:v1', () => ['linux/amd64', 'linux/arm64']);
 * const layers = [await createLayer({ 'app/main.js': 'console.log(1);' })];
 * const images = bases.map((base) => extendImage(base, { layers, run: { Cmd: ['node', '/app/main.js'] } }));
 * console.log(await client.push(imageIndex(images), 'localhost:5000/app:v1'));
 * ```
 */
export class RegistryClient {
  private readonly context: Context;

  constructor(options: RegistryOptions = {}) {
    this.context = createContext(options);
  }

  /** Those of the chosen platforms' images that exist, in the order chosen. Their layers stay in the registry. */
  async pullImages(reference: string, choose: ChoosePlatforms): Promise<Image[]> {
    return pullImages(this.context, parseReference(reference), choose);
  }

  /** The content of a file in these layers, the lowest first. Nothing if they have none. */
  readFile(layers: readonly AnyBlob[], query: FileQuery): Promise<Uint8Array | undefined> {
    return readFile(this.context, layers, query);
  }

  /**
   * Pushes an artifact under a tag, and gives its reference by digest. Blobs of other repositories are mounted or
   * streamed. The tag is written last, so a push that fails before that leaves it as it was.
   */
  async push(artifact: Artifact, reference: string): Promise<string> {
    const target = parseTarget(reference);
    await push(this.context, artifact, target);
    return formatReference({ ...repositoryOf(target), digest: artifact.descriptor.digest });
  }
}
