import { answerChallenge } from '../auth/challenge.js';
import type { Login } from '../auth/credentials.js';
import { OciError } from '../errors.js';
import { isLoopback } from '../http/proxy.js';
import { type Response, reasonOf } from '../http/response.js';
import type { Request, Transport } from '../http/transport.js';
import { DOCKER_HUB } from '../reference.js';

/** What a request needs leave to do. */
export interface Access {
  readonly repository: string;
  readonly action: 'pull' | 'push';
  /** Another repository of the same registry, from which a blob is mounted. */
  readonly from?: string | undefined;
}

function scopesFor({ repository, action, from }: Access): string[] {
  const own = `repository:${repository}:${action === 'push' ? 'pull,push' : 'pull'}`;
  return from ? [own, `repository:${from}:pull`] : [own];
}

/** The talk with one registry: its address, and what it has been told to let us in. */
export class Session {
  private origin: string | undefined;
  private login: Login | undefined;
  /** By the scopes that they were given for. */
  private readonly authorizations = new Map<string, string>();

  constructor(
    readonly registry: string,
    private readonly transport: Transport,
    /** Called only once the registry asks, since a helper may prompt or fail. */
    private readonly findLogin: () => Promise<Login>,
  ) {}

  /** The address of a path below a repository. */
  async urlOf(repository: string, path: string): Promise<URL> {
    this.origin ??= await this.findOrigin();
    return new URL(`/v2/${repository}/${path}`, this.origin);
  }

  /** Sends a request, and logs in if the registry asks for that. Throws if it is denied. */
  async send(request: Request, access: Access): Promise<Response> {
    const scopes = scopesFor(access);
    const key = scopes.join(' ');
    // A registry may hand an upload to another host, whose address is all the permission that is needed.
    const isOwn = (url: URL): boolean => url.origin === this.origin;
    if (!isOwn(request.url)) return this.transport.send(request);

    let response = await this.transport.send({ ...request, authorization: this.authorizations.get(key) });
    if (response.status === 401 && isOwn(response.url)) {
      const reason = await reasonOf(response);
      this.login ??= await this.findLogin();
      const { credentials } = this.login;
      const authorization = await answerChallenge(this.transport, response, { credentials, scopes });
      if (!authorization) throw this.denial(access, reason);
      this.authorizations.set(key, authorization);
      response = await this.transport.send({ ...request, authorization });
    }
    const isDenied = [401, 403].includes(response.status) && isOwn(response.url);
    if (isDenied) throw this.denial(access, await reasonOf(response));
    return response;
  }

  /** A registry on this machine may do without TLS. No other may. */
  private async findOrigin(): Promise<string> {
    const host = this.registry === DOCKER_HUB ? 'registry-1.docker.io' : this.registry;
    const url = new URL(`https://${host}/v2/`);
    if (!isLoopback(url)) return url.origin;
    const probe = async (address: URL): Promise<string> => {
      (await this.transport.send({ method: 'GET', url: address })).discard();
      return address.origin;
    };
    try {
      return await probe(url);
    } catch (error) {
      if (!(error instanceof OciError && error.code === 'unreachable')) throw error;
      return probe(new URL(`http://${host}/v2/`));
    }
  }

  private denial({ repository, action }: Access, reason: string): OciError {
    const { registry, login } = this;
    const what = `${action === 'push' ? 'push to' : 'pull from'} ${repository} (${reason})`;
    // Many registries deny a repository that does not exist, so as not to tell which do.
    const orName = "Check the repository's name too.";
    if (!login?.credentials) {
      const looked = login ? ` There is none for it in ${login.source}.` : '';
      const fix = `Log in, as with "docker login ${registry}". ${orName}`;
      return new OciError('registry-denied', `${registry} wants a login to ${what}.${looked}`, fix);
    }
    const who = 'username' in login.credentials ? `the user "${login.credentials.username}"` : 'the token';
    const problem = `${registry} did not let ${who} of ${login.source} ${what}.`;
    const fix = `The password or token may be wrong, or lack that right: log in again. ${orName}`;
    return new OciError('registry-denied', problem, fix);
  }
}
