import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { Environment, Route, Target } from './access.js';
import { fromKubeConfig, fromUser, type KubeConfigLike } from './credentials.js';
import { badConfig, type ClusterEntry, dataOrFile, type Selection, selectContext } from './kubeconfig.js';
import { isLoopback, proxyFor } from './proxy.js';
import { trusting } from './trust.js';

export interface TargetOptions {
  /**
   * The path of a kubeconfig, or a `KubeConfig` of @kubernetes/client-node. By default the files in `KUBECONFIG`,
   * else `~/.kube/config`, else the service account of the pod that this runs in.
   */
  readonly kubeconfig?: string | KubeConfigLike | undefined;
  /** The context to use instead of the current one. */
  readonly context?: string | undefined;
  /** Accept any certificate from the server. Off unless set here or in the kubeconfig. */
  readonly insecureSkipTlsVerify?: boolean | undefined;
  /** Stands in for `process.env`. */
  readonly env?: Environment;
}

export async function findTarget(options: TargetOptions): Promise<Target> {
  const { kubeconfig, context, env = process.env } = options;
  const own = typeof kubeconfig === 'object';
  const selection = own ? fromOwnConfig(kubeconfig, context) : await fromFiles(kubeconfig, context, env);
  const { cluster, namespace } = selection;
  const server = serverOf(cluster);
  const credentials = own ? fromKubeConfig(kubeconfig) : fromUser(selection, env);
  const ca = dataOrFile(cluster['certificate-authority-data'], cluster['certificate-authority']);
  const isInsecure = options.insecureSkipTlsVerify === true || cluster['insecure-skip-tls-verify'] === true;
  const routeTo = (to: URL): Route => ({
    server: to,
    tls: {
      ...(isInsecure || to.protocol !== 'https:' ? { rejectUnauthorized: !isInsecure } : trusting(ca, env)),
      ...(cluster['tls-server-name'] && { servername: cluster['tls-server-name'] }),
    },
    proxy: proxyFor(to, cluster['proxy-url'], env),
  });
  return {
    ...routeTo(server),
    routeTo,
    namespace: namespace || 'default',
    compress: !cluster['disable-compression'] && !isLoopback(server),
    // Like kubectl, never send credentials in the clear.
    credentials: server.protocol === 'https:' ? credentials : async () => ({ headers: {} }),
  };
}

async function fromFiles(path: string | undefined, context: string | undefined, env: Environment): Promise<Selection> {
  if (path && !existsSync(path)) throw badConfig(`The kubeconfig ${path} does not exist.`, 'Check the path.');
  const listed = path ? [path] : (env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  const paths = listed.length > 0 ? listed : [join(env.HOME ?? homedir(), '.kube', 'config')];
  const selection = (await selectContext(paths, context)) ?? (path ? undefined : inCluster(env));
  if (selection) return selection;
  throw badConfig(
    `Found no kubeconfig in ${paths.join(' or ')}.`,
    'Set KUBECONFIG or pass `kubeconfig`. For a local control plane, run `trivet cluster up`.',
    ['kubeconfig'],
  );
}

/** The configuration that a pod is given. */
export function inCluster(
  env: Environment,
  folder = '/var/run/secrets/kubernetes.io/serviceaccount',
): Selection | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = env;
  const [tokenFile, namespaceFile] = [join(folder, 'token'), join(folder, 'namespace')];
  if (!host || !port || !existsSync(tokenFile)) return undefined;
  return {
    cluster: {
      server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`,
      'certificate-authority': join(folder, 'ca.crt'),
    },
    user: { tokenFile },
    namespace: env.POD_NAMESPACE || (existsSync(namespaceFile) ? readFileSync(namespaceFile, 'utf8').trim() : ''),
  };
}

function fromOwnConfig(config: KubeConfigLike, context: string | undefined): Selection {
  if (context && context !== config.getCurrentContext()) {
    throw badConfig('A KubeConfig object chooses its own context.', `Call setCurrentContext('${context}') on it.`);
  }
  const cluster = config.getCurrentCluster();
  if (!cluster) throw badConfig('The KubeConfig has no current cluster.', 'Load it, and set its current context.');
  return {
    cluster: {
      server: cluster.server,
      'certificate-authority': cluster.caFile,
      'certificate-authority-data': cluster.caData,
      'insecure-skip-tls-verify': cluster.skipTLSVerify,
      'tls-server-name': cluster.tlsServerName,
      'proxy-url': cluster.proxyUrl,
    },
    user: {},
    namespace: config.getContextObject(config.getCurrentContext())?.namespace,
  };
}

function serverOf({ server = '' }: ClusterEntry): URL {
  const address = server.includes('://') ? server : `https://${server}`;
  if (/^https?:/.test(address) && URL.canParse(address)) return new URL(address);
  throw badConfig(`The cluster's server, "${server}", is not an HTTP address.`, 'Correct it in the kubeconfig.');
}
