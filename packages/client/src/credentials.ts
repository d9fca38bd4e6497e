import { existsSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import type { CredentialSource, Credentials, Environment } from './access.js';
import { ClientError, messageOf } from './errors.js';
import { dataOrFile, type Selection, type UserEntry } from './kubeconfig.js';

/** What is used of @kubernetes/client-node's `KubeConfig`, so that any installed version will do. */
export interface KubeConfigLike {
  getCurrentContext(): string;
  getContextObject(name: string): { readonly namespace?: string } | null;
  getCurrentCluster(): {
    readonly server: string;
    readonly caData?: string;
    readonly caFile?: string;
    readonly skipTLSVerify?: boolean;
    readonly tlsServerName?: string;
    readonly proxyUrl?: string;
  } | null;
  applyToHTTPSOptions(options: RequestOptions): Promise<void>;
}

/** Rotated tokens say nothing of when they change, so they are read again after this long. */
const REREAD_MS = 60_000;

const basic = (pair: string): string => `Basic ${Buffer.from(pair).toString('base64')}`;

export function fromUser(selection: Selection, env: Environment): CredentialSource {
  const { user } = selection;
  return async (signal) => {
    const cert = dataOrFile(user['client-certificate-data'], user['client-certificate']);
    const key = dataOrFile(user['client-key-data'], user['client-key']);
    const proof = await prove(selection, env, signal);
    return { cert, key, ...proof, headers: { ...impersonation(user), ...proof.headers } };
  };
}

async function prove({ user, cluster, place }: Selection, env: Environment, signal: AbortSignal): Promise<Credentials> {
  if (user.tokenFile && (!user.token || existsSync(user.tokenFile))) {
    const token = dataOrFile(undefined, user.tokenFile)?.trim();
    return { headers: { authorization: `Bearer ${token}` }, expiresAt: Date.now() + REREAD_MS };
  }
  if (user.token) return { headers: { authorization: `Bearer ${user.token}` } };
  if (user.username) return { headers: { authorization: basic(`${user.username}:${user.password ?? ''}`) } };
  if (user.exec) return (await import('./exec-plugin.js')).runPlugin(user.exec, cluster, env, signal);
  if (!user['auth-provider']) return { headers: {} };
  if (user['auth-provider'].name === 'oidc' && place)
    return (await import('./oidc.js')).oidcCredentials(place, env, signal);

  // Only the Azure and GCP providers are worth the second that this import takes.
  const { KubeConfig } = await import('@kubernetes/client-node');
  const config = new KubeConfig();
  config.loadFromClusterAndUser(
    { name: 'cluster', server: cluster.server ?? '', skipTLSVerify: false },
    { name: 'user', authProvider: user['auth-provider'] },
  );
  const { headers, expiresAt } = await fromKubeConfig(config)(signal);
  return { headers, expiresAt };
}

export function fromKubeConfig(config: KubeConfigLike): CredentialSource {
  return async () => {
    const options: RequestOptions = {};
    await config.applyToHTTPSOptions(options).catch((cause: unknown) => {
      throw new ClientError('credentials', `Cannot get credentials: ${messageOf(cause)}`, 'Log in again.', { cause });
    });
    return {
      headers: { ...(options.auth && { authorization: basic(options.auth) }), ...(options.headers as object) },
      cert: options.cert as string | Buffer | undefined,
      key: options.key as string | Buffer | undefined,
      expiresAt: Date.now() + REREAD_MS,
    };
  };
}

function impersonation(user: UserEntry): Credentials['headers'] {
  const headers: Record<string, string | string[]> = {};
  if (user.as) headers['impersonate-user'] = user.as;
  if (user['as-uid']) headers['impersonate-uid'] = user['as-uid'];
  if (user['as-groups']?.length) headers['impersonate-group'] = user['as-groups'];
  for (const [name, values] of Object.entries(user['as-user-extra'] ?? {})) {
    headers[`impersonate-extra-${encodeURIComponent(name)}`] = values;
  }
  return headers;
}

/** Asks a source once for all concurrent requests, and again only when its answer has expired or been refused. */
export class CredentialCache {
  #current: Credentials | undefined;
  #pending: Promise<Credentials> | undefined;

  constructor(
    private readonly source: CredentialSource,
    private readonly closed: AbortSignal,
  ) {}

  get current(): Credentials | undefined {
    return Date.now() >= (this.#current?.expiresAt ?? Number.NaN) ? undefined : this.#current;
  }

  async get(): Promise<Credentials> {
    const { current } = this;
    if (current) return current;
    this.#pending ??= this.source(this.closed).finally(() => {
      this.#pending = undefined;
    });
    this.#current = await this.#pending;
    return this.#current;
  }

  refused(credentials: Credentials): void {
    if (this.#current === credentials) this.#current = undefined;
  }
}
