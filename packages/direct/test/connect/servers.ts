// What stands between a user and an API server in a company: its authorities, a front, and an OIDC issuer.
import { spawnSync } from 'node:child_process';
import { createSign, generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

/** Writes root.crt, which signs middle.crt, which signs leaf.crt for 127.0.0.1. Gives what a server needs. */
export function makeChain(folder) {
  const make = (name, more) => {
    const key = `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key`;
    spawnSync('openssl', `req -x509 ${key} -subj /CN=${name} -days 1 -out ${name}.crt ${more}`.trim().split(' '), {
      cwd: folder,
    });
  };
  make('root', '');
  make('middle', '-CA root.crt -CAkey root.key');
  make('leaf', '-CA middle.crt -CAkey middle.key -addext subjectAltName=IP:127.0.0.1');
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  return { key: read('leaf.key'), cert: read('leaf.crt') + read('middle.crt') };
}

export async function serve(tls, handle) {
  const server = createServer(tls, handle).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  return `https://127.0.0.1:${server.address().port}`;
}

/** Passes a request on to the API server, and gives its answer. */
export async function forward({ server, ca }, incoming, url = incoming.url) {
  const { host: _, ...headers } = incoming.headers;
  const outgoing = request(server + url, { ca, method: incoming.method, headers });
  incoming.pipe(outgoing);
  return (await once(outgoing, 'response'))[0];
}

export const relay = (answer, response) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));

/** An issuer that takes each refresh token once, as Dex does, and wants a public client's name in the form. */
export async function startIssuer(tls) {
  const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const encode = (part) => Buffer.from(JSON.stringify(part)).toString('base64url');
  const idToken = (seconds) => {
    const claims = { iss: url, aud: 'kubernetes', sub: 'erin', exp: Math.floor(Date.now() / 1000) + seconds };
    const signed = `${encode({ alg: 'RS256' })}.${encode(claims)}`;
    return `${signed}.${createSign('sha256').update(signed).sign(privateKey, 'base64url')}`;
  };
  let uses = 0;
  const refreshToken = () => `refresh-${uses}`;
  const answerTo = (path, form) => {
    if (path === '/keys') return { keys: [publicKey.export({ format: 'jwk' })] };
    if (path !== '/token') return { issuer: url, jwks_uri: `${url}/keys`, token_endpoint: `${url}/token` };
    if (form.get('client_id') !== 'kubernetes') return { error: 'invalid_client' };
    if (form.get('refresh_token') !== refreshToken()) return { error: 'invalid_grant' };
    uses++;
    return { access_token: 'unused', id_token: idToken(3600), refresh_token: refreshToken() };
  };
  const url = await serve(tls, async (incoming, response) => {
    const answer = answerTo(incoming.url, new URLSearchParams(await text(incoming)));
    response.writeHead(answer.error ? 400 : 200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  });
  return { url, idToken, refreshToken };
}
