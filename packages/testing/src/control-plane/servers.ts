import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { type Access, writeKubeconfig } from './kubeconfig.js';
import type { Processes } from './processes.js';
import { until } from './until.js';

export interface Programs {
  readonly etcd: string;
  readonly apiServer: string;
  readonly controllerManager: string;
}

export interface Servers {
  readonly admin: Access;
  restartApiServer(whileDown?: () => unknown): Promise<void>;
}

/** Starts the three real servers, and resolves once the controllers are at work. */
export async function startServers(
  processes: Processes,
  programs: Programs,
  { apiServerFlags = [], signal }: { apiServerFlags?: readonly string[]; signal?: AbortSignal },
): Promise<Servers> {
  const file = (name: string): string => join(processes.folder, name);
  const [etcdUrl, peerUrl, server] = (await freePorts(3)).map(
    (port, index) => `${index === 2 ? 'https' : 'http'}://127.0.0.1:${port}`,
  ) as [string, string, string];
  const token = randomBytes(24).toString('hex');
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(file('accounts.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
  writeFileSync(file('tokens.csv'), `${token},admin,admin,system:masters\n`);

  const etcd = processes.start(programs.etcd, [
    `--data-dir=${file('etcd')}`,
    `--listen-client-urls=${etcdUrl}`,
    `--advertise-client-urls=${etcdUrl}`,
    `--listen-peer-urls=${peerUrl}`,
    `--initial-advertise-peer-urls=${peerUrl}`,
    `--initial-cluster=default=${peerUrl}`,
    '--heartbeat-interval=20',
    '--election-timeout=200',
    '--unsafe-no-fsync',
  ]);

  const access = (): Access => {
    const ca = readFileSync(file('certs/apiserver.crt'), 'utf8');
    return { server, ca, token, kubeconfig: file('kubeconfig') };
  };
  const startApiServer = async (abort?: AbortSignal) => {
    const started = processes.start(programs.apiServer, [
      `--etcd-servers=${etcdUrl}`,
      `--secure-port=${new URL(server).port}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      '--endpoint-reconciler-type=none',
      // Whatever the server dials for a Service, such as a webhook, then stays on this machine.
      '--service-cluster-ip-range=127.96.0.0/16',
      `--cert-dir=${file('certs')}`,
      `--token-auth-file=${file('tokens.csv')}`,
      '--authorization-mode=RBAC',
      '--service-account-issuer=https://kubernetes.default.svc',
      `--service-account-key-file=${file('accounts.key')}`,
      `--service-account-signing-key-file=${file('accounts.key')}`,
      '--disable-admission-plugins=TaintNodesByCondition',
      '--allow-privileged',
      ...apiServerFlags,
    ]);
    await until('the API server', () => answers(access(), '/readyz'), [abort, etcd.exited, started.exited]);
    return started;
  };

  let apiServer = await startApiServer(signal);
  const admin = writeKubeconfig(access());
  const controllers = processes.start(programs.controllerManager, [
    `--kubeconfig=${admin.kubeconfig}`,
    '--secure-port=0',
    '--leader-elect=false',
    '--kube-api-qps=500',
    '--kube-api-burst=1000',
    // The simulated node sends no heartbeats.
    '--controllers=*,-nodelifecycle',
    `--service-account-private-key-file=${file('accounts.key')}`,
    `--root-ca-file=${file('certs/apiserver.crt')}`,
    `--flex-volume-plugin-dir=${file('volume-plugins')}`,
  ]);
  await until('the controller manager', () => answers(admin, '/api/v1/namespaces/default/serviceaccounts/default'), [
    signal,
    apiServer.exited,
    controllers.exited,
  ]);

  return {
    admin,
    async restartApiServer(whileDown) {
      await apiServer.kill();
      try {
        await whileDown?.();
      } finally {
        apiServer = await startApiServer();
      }
    },
  };
}

function answers({ server, ca, token }: Access, path: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const headers = { authorization: `Bearer ${token}` };
    get(server + path, { ca, headers, agent: false, signal: AbortSignal.timeout(5000) }, (response) => {
      resolve(response.resume().statusCode === 200);
    }).on('error', reject);
  });
}

async function freePorts(count: number): Promise<number[]> {
  const holders = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(holders.map((holder) => once(holder, 'listening')));
  const ports = holders.map((holder) => (holder.address() as AddressInfo).port);
  await Promise.all(holders.map((holder) => once(holder.close(), 'close')));
  return ports;
}
