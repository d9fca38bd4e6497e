import { BlockList, isIP } from 'node:net';
import { OciError } from '../errors.js';

export type Environment = Readonly<Record<string, string | undefined>>;

const unbracketed = (host: string): string => host.replace(/^\[(.*)\]$/, '$1');

export function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || (isIP(hostname) === 4 && hostname.startsWith('127.'));
}

function isInNetwork(address: string, cidr: string): boolean {
  const [network = '', bits] = cidr.split('/');
  const family = isIP(address) === 6 ? 'ipv6' : 'ipv4';
  const networks = new BlockList();
  try {
    networks.addSubnet(network, Number(bits), family);
  } catch {
    // It is of the other family, or no network at all.
    return false;
  }
  return networks.check(address, family);
}

/** Whether an entry of NO_PROXY covers an address. As in Docker, a domain covers those below it too. */
function covers(entry: string, url: URL): boolean {
  const host = unbracketed(url.hostname);
  if (entry === '*' || entry === host) return true;
  if (entry.includes('/')) return isInNetwork(host, entry);
  const name = entry.replace(new RegExp(`:${url.port || 443}$`), '');
  if (/^\*?\./.test(name)) return host.endsWith(name.replace('*', ''));
  return `.${host}`.endsWith(`.${unbracketed(name)}`);
}

/** The proxy for an address. Plain HTTP goes only to this machine, so HTTP_PROXY never applies. */
export function proxyFor(url: URL, env: Environment): URL | undefined {
  const setting = env.HTTPS_PROXY || env.https_proxy;
  if (!setting || isLoopback(url)) return undefined;
  const exceptions = (env.NO_PROXY || env.no_proxy || '').toLowerCase().match(/[^\s,]+/g) ?? [];
  if (exceptions.some((entry) => covers(entry, url))) return undefined;

  const address = setting.includes('://') ? setting : `http://${setting}`;
  if (/^https?:/.test(address) && URL.canParse(address)) return new URL(address);
  const fix = 'Write it as in http://proxy.example.com:3128, or list the registry in NO_PROXY.';
  throw new OciError('invalid-option', 'HTTPS_PROXY is not an http or https address.', fix);
}
