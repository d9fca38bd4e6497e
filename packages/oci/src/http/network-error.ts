import { OciError } from '../errors.js';

const UNTRUSTED = /CERT|UNABLE_TO_VERIFY|SELF_SIGNED/;

/** What a failure of the connection means. One that the request's own body threw is passed on. */
export function networkError(cause: unknown, url: URL, proxy?: URL): OciError {
  if (cause instanceof OciError) return cause;
  // A name with several addresses fails with one error for each, and no message of its own.
  const { code = '', message }: NodeJS.ErrnoException = cause instanceof AggregateError ? cause.errors[0] : cause;
  const peer = proxy ? `${url.host} through the proxy ${proxy.host}` : url.host;

  if (UNTRUSTED.test(code)) {
    const fix = "If its authority is your own, name a file with that one's certificate in NODE_EXTRA_CA_CERTS.";
    return new OciError('tls', `The certificate of ${peer} is not trusted: ${message}.`, fix, { cause });
  }
  if (code === 'EPROTO') {
    const fix = 'Serve the registry with HTTPS. Plain HTTP is used only for localhost.';
    return new OciError('unreachable', `${peer} does not speak TLS.`, fix, { cause });
  }
  const isCut = code === 'ECONNRESET' || code === 'EPIPE';
  const problem = isCut ? `The connection to ${peer} was cut.` : `Could not reach ${peer}: ${message}.`;
  const fix = `Check ${isCut ? 'the network' : 'the address, the network'} and HTTPS_PROXY, and try again.`;
  const isRefusedByProxy = /^Bad response: 4/.test(message);
  return new OciError('unreachable', problem, fix, { cause, isTransient: code !== 'ENOTFOUND' && !isRefusedByProxy });
}
