// The auth provider "oidc". client-node's is not used: it ignores the issuer's own authority, and it does not store a
// refresh token that was exchanged, which logs the user out of kubectl.
import type { Credentials, Environment } from './access.js';
import { Connections, type Incoming } from './connections.js';
import { ClientError, messageOf } from './errors.js';
import {
  dataOrFile,
  type ProviderConfig,
  readProviderConfig,
  type UserPlace,
  writeProviderConfig,
} from './kubeconfig.js';
import { createAgent, proxyFor } from './proxy.js';
import { Redirect } from './redirect.js';
import { trusting } from './trust.js';
import { readBody } from './wire.js';

/** A token is renewed this long before it expires, since clocks differ. */
const MARGIN_MS = 10_000;
const TIMEOUT_MS = 30_000;

interface Form {
  readonly fields: Readonly<Record<string, string>>;
  readonly headers?: Readonly<Record<string, string>>;
}

type Answer = Readonly<Record<string, string | undefined>>;
type Ask = (url: string, form?: Form) => Promise<Answer>;

function expiryOf(token: string | undefined): number {
  try {
    const { exp } = JSON.parse(Buffer.from(token?.split('.')[1] ?? '', 'base64url').toString());
    return exp * 1000 - MARGIN_MS;
  } catch {
    return 0;
  }
}

/** The stored ID token, or else a new one, which is then stored. */
export async function oidcCredentials(place: UserPlace, env: Environment, signal: AbortSignal): Promise<Credentials> {
  // Read anew each time, since kubectl may have used up the refresh token meanwhile.
  const config = await readProviderConfig(place);
  let token = config['id-token'];
  if (!(expiryOf(token) > Date.now())) {
    const renewed = await renew(config, asker(config, env, signal)).catch((cause: unknown) => {
      const problem = `The OIDC token has expired, and cannot be renewed: ${messageOf(cause)}`;
      throw new ClientError('credentials', problem, 'Log in again.');
    });
    await writeProviderConfig(place, renewed);
    token = renewed['id-token'];
  }
  return { headers: { Authorization: `Bearer ${token}` }, expiresAt: expiryOf(token) };
}

async function renew(config: ProviderConfig, ask: Ask): Promise<ProviderConfig> {
  const { 'idp-issuer-url': issuer, 'refresh-token': refreshToken } = config;
  const { 'client-id': id = '', 'client-secret': secret = '' } = config;
  if (!issuer || !refreshToken) throw new Error('the kubeconfig has no refresh-token, or no idp-issuer-url.');
  const { token_endpoint: endpoint } = await ask(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`);
  if (!endpoint) throw new Error(`${issuer} names no token endpoint.`);

  // Issuers want the client's name either in a header or in the form. kubectl tries them in this order too.
  const fields = { grant_type: 'refresh_token', refresh_token: refreshToken };
  const authorization = `Basic ${btoa(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`)}`;
  const answer = await ask(endpoint, { fields, headers: { authorization } }).catch(() =>
    ask(endpoint, { fields: { ...fields, client_id: id, ...(secret && { client_secret: secret }) } }),
  );
  if (!answer.id_token) throw new Error(`${issuer} gave no ID token.`);
  return { 'id-token': answer.id_token, 'refresh-token': answer.refresh_token || refreshToken };
}

function asker(config: ProviderConfig, env: Environment, signal: AbortSignal): Ask {
  const ca = dataOrFile(config['idp-certificate-authority-data'], config['idp-certificate-authority']);
  const ask = async (server: URL, form: Form | undefined, trail: readonly URL[]): Promise<Answer> => {
    const route = { server, tls: trusting(ca, env), proxy: proxyFor(server, undefined, env) };
    const connections = new Connections(route, await createAgent(route), { mayShare: false });
    const close = (): void => connections.close();
    const timer = setTimeout(close, TIMEOUT_MS);
    signal.addEventListener('abort', close);
    try {
      const response = await send(connections, server, form);
      const next = Redirect.of(response, form ? 'POST' : 'GET')?.next(trail, server);
      if (next) response.body.on('error', () => {}).resume();
      return await (next ? ask(next, form, [...trail, next]) : answerOf(server, response));
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', close);
      close();
    }
  };
  return (url, form) => ask(new URL(url), form, []);
}

function send(connections: Connections, { pathname, search }: URL, form: Form | undefined): Promise<Incoming> {
  const type = form && { 'content-type': 'application/x-www-form-urlencoded' };
  const outgoing = {
    method: form ? 'POST' : 'GET',
    path: pathname + search,
    headers: { 'user-agent': 'trivet', accept: 'application/json', ...type, ...form?.headers },
    body: form && new URLSearchParams(form.fields).toString(),
    credentials: { headers: {} },
    isWatch: false,
  };
  return new Promise((resolve, reject) => connections.send(outgoing, resolve, reject));
}

/** Of a refusal only the error's name is passed on, since the rest may repeat a token. */
async function answerOf({ origin }: URL, response: Incoming): Promise<Answer> {
  const body = await readBody(response);
  const name = /"error"\s*:\s*"(\w+)"/.exec(body)?.[1];
  if (response.status >= 300) throw new Error(`${origin} answered ${name ?? `with status ${response.status}`}.`);
  try {
    return JSON.parse(body);
  } catch {
    throw new Error(`${origin} did not answer in JSON.`);
  }
}
