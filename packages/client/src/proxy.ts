import http from 'node:http';
import https from 'node:https';
import { BlockList, isIP } from 'node:net';
import { checkServerIdentity, type PeerCertificate } from 'node:tls';
import type { Environment, Route } from './access.js';
import { badConfig } from './kubeconfig.js';

/** The host without the brackets of an IPv6 address. */
export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, '');

export const isLoopback = (url: URL): boolean => /^(localhost|127(\.\d+){3}|::1)$/.test(hostOf(url));

/** The kubeconfig's proxy, else the environment's, by the rules that kubectl follows. */
export function proxyFor(server: URL, configured: string | undefined, env: Environment): URL | undefined {
  const variable = (name: string): string => env[name] || env[name.toLowerCase()] || '';
  const exemptions = variable('NO_PROXY').split(',');
  const isExempt = isLoopback(server) || exemptions.some((rule) => matches(rule, server));
  const fromEnvironment = variable(server.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  const proxy = configured || (isExempt ? '' : fromEnvironment);
  if (!proxy) return undefined;
  const address = proxy.includes('://') ? proxy : `http://${proxy}`;
  if (/^(https?|socks5h?):/.test(address) && URL.canParse(address)) return new URL(address);
  throw badConfig('The proxy is not an http, https or socks5 address.', 'Correct `proxy-url` or HTTPS_PROXY.');
}

function matches(text: string, server: URL): boolean {
  const rule = text.trim().toLowerCase();
  const host = hostOf(server);
  if (rule === '*' || rule === host) return true;
  const [network = '', bits] = rule.split('/');
  if (bits) {
    if (!isIP(network) || isIP(network) !== isIP(host)) return false;
    const family = isIP(host) === 4 ? 'ipv4' : 'ipv6';
    const subnet = new BlockList();
    if (!(Number(bits) <= (family === 'ipv4' ? 32 : 128))) return false;
    subnet.addSubnet(network, Number(bits), family);
    return subnet.check(host, family);
  }
  const [, domain = '', port] = /^\*?(.*?)(?::(\d+))?$/.exec(rule) ?? [];
  if (!domain || (port && port !== (server.port || (server.protocol === 'https:' ? '443' : '80')))) return false;
  return domain.startsWith('.') ? host.endsWith(domain) : server.hostname === domain || host.endsWith(`.${domain}`);
}

/** A keep-alive agent. The proxy libraries are loaded only by those who have a proxy. */
export async function createAgent({ server, proxy, tls }: Route): Promise<http.Agent> {
  const secure = server.protocol === 'https:';
  if (!proxy) return new (secure ? https : http).Agent({ keepAlive: true });
  if (proxy.protocol.startsWith('socks')) {
    const { SocksProxyAgent } = await import('socks-proxy-agent');
    // With socks5h the proxy resolves names, which is what kubectl means by socks5.
    const agent = new SocksProxyAgent(proxy.href.replace(/^socks5:/, 'socks5h:'), { keepAlive: true });
    // This agent would check the certificate of a server that is given by IP address against "localhost".
    const name = tls.servername ?? hostOf(server);
    Object.assign(agent.options, {
      checkServerIdentity: (_: string, peer: PeerCertificate) => checkServerIdentity(name, peer),
    });
    return agent;
  }
  const { HttpProxyAgent, HttpsProxyAgent } = await import('hpagent');
  return new (secure ? HttpsProxyAgent : HttpProxyAgent)({ keepAlive: true, proxy });
}
