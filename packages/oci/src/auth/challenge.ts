import { oddAnswer, type Response, readDocument, refusalOf } from '../http/response.js';
import { checkSecure, type Request, type Transport } from '../http/transport.js';
import { parseFields, textOf } from '../json.js';
import { basicAuthorization, type Credentials } from './credentials.js';

/** Where tokens come from, by the `WWW-Authenticate` header of a 401. */
interface TokenService {
  readonly realm: URL;
  readonly service: string | undefined;
  readonly scopes: readonly string[];
}

const PARAMETER = /(\w+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*))/g;

function tokenServiceOf({ headers, url }: Response): TokenService | undefined {
  const [, bearer] = /(?:^|,)\s*bearer\s(.*)/i.exec(headers['www-authenticate'] ?? '') ?? [];
  if (bearer === undefined) return undefined;
  const parameters = [...bearer.matchAll(PARAMETER)];
  // Another challenge may follow, with a realm of its own. So the first of each name counts.
  const parameter = (wanted: string): string | undefined => {
    const [, , quoted, bare] = parameters.find(([, name]) => name?.toLowerCase() === wanted) ?? [];
    return quoted?.replace(/\\(.)/g, '$1') ?? bare;
  };
  const address = parameter('realm') ?? '';
  if (!URL.canParse(address)) throw oddAnswer(url, 'asks for a token, and does not say from where');
  const realm = new URL(address);
  checkSecure(realm, url);
  return { realm, service: parameter('service'), scopes: parameter('scope')?.match(/\S+/g) ?? [] };
}

function tokenRequest({ realm, service, scopes }: TokenService, credentials: Credentials | undefined): Request {
  if (credentials && 'identityToken' in credentials) {
    const form = new URLSearchParams({
      grant_type: 'refresh_token',
      refresh_token: credentials.identityToken,
      client_id: 'trivet',
      service: service ?? '',
      scope: scopes.join(' '),
    });
    const bytes = Buffer.from(form.toString());
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    return { method: 'POST', url: realm, headers, body: { size: bytes.length, open: () => [bytes] } };
  }
  const url = new URL(realm);
  if (service) url.searchParams.set('service', service);
  for (const scope of scopes) url.searchParams.append('scope', scope);
  return { method: 'GET', url, authorization: basicAuthorization(credentials) };
}

/** The `Authorization` that a 401 asks for. Nothing if the credentials are missing, or the token service refuses them. */
export async function answerChallenge(
  transport: Transport,
  challenge: Response,
  { credentials, scopes }: { readonly credentials: Credentials | undefined; readonly scopes: readonly string[] },
): Promise<string | undefined> {
  if (credentials && 'registryToken' in credentials) return `Bearer ${credentials.registryToken.trim()}`;
  const asked = tokenServiceOf(challenge);
  if (!asked) return basicAuthorization(credentials);

  const wanted = { ...asked, scopes: [...new Set([...scopes, ...asked.scopes])] };
  const response = await transport.send(tokenRequest(wanted, credentials));
  // OAuth answers 400 to a token that has run out.
  if ([400, 401, 403].includes(response.status)) {
    response.discard();
    return undefined;
  }
  if (response.status !== 200) throw await refusalOf(response, 'give a token');
  const answer = parseFields(await readDocument(response));
  const token = textOf(answer?.token) ?? textOf(answer?.access_token);
  if (!token) throw oddAnswer(response.url, 'gave no token');
  return `Bearer ${token}`;
}
