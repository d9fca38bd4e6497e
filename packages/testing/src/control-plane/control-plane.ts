import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { type Client, createClient } from '@trivet/client';
import { findTool } from '../binaries/find-tool.js';
import { failure } from '../error.js';
import type { Pod, PodBehaviour } from '../stand-ins/behaviour.js';
import { runKubelet } from '../stand-ins/kubelet.js';
import { runLoadBalancers } from '../stand-ins/load-balancers.js';
import { runVolumes } from '../stand-ins/volumes.js';
import type { Access } from './kubeconfig.js';
import { openProcesses } from './processes.js';
import { type Programs, startServers } from './servers.js';
import { createUser, type UserOptions } from './users.js';

export interface ControlPlaneOptions {
  /**
   * Decides what a pod does. Where it returns nothing, the pod's annotation `testing.trivet.dev/pod` decides, then an
   * image such as `simulated.invalid/crashing` (or `unpullable`, `unready`, `slow:500`). Other pods become ready.
   */
  readonly pods?: (pod: Pod) => PodBehaviour | undefined;
  /** Further flags for kube-apiserver, such as an audit log. */
  readonly apiServerFlags?: readonly string[];
  /** Told before a program is installed, which can take a minute. */
  readonly onProgress?: (message: string) => void;
  /** Gives up starting. It has no effect on a control plane that has started. */
  readonly signal?: AbortSignal;
}

/** A running control plane, and an administrator's access to it. */
export interface ControlPlane extends Access {
  /** Runs a kubectl of the server's version as the administrator, and gives its output. Rejects if it fails. */
  kubectl(args: readonly string[], options?: { readonly input?: string }): Promise<string>;
  /** Access for a new user who has only these permissions. */
  createUser(options: UserOptions): Promise<Access>;
  /** Kills the API server, awaits `whileDown`, and starts it again with the same address and data. */
  restartApiServer(whileDown?: () => unknown): Promise<void>;
  /** Ends every process and removes all data. That also happens by itself if this process dies. */
  stop(): Promise<void>;
}

/**
 * Starts a real etcd, kube-apiserver and kube-controller-manager on free loopback ports, installing them first if need
 * be (see `findTool`). Pods, volumes and load balancers are simulated by this process, so they stand still while it is
 * blocked: run other programs with `spawn` or `execFile`, not their synchronous forms.
 *
 * The storage classes are `standard`, the default, and `wait-for-consumer`.
 *
 * @example
 * ```ts
 * import { connect } from '@trivet/direct';
 * import { startControlPlane } from '@trivet/testing';
 *
 * const plane = await startControlPlane();
 * const cluster = await connect({ kubeconfig: plane.kubeconfig });
 * console.log(await cluster.list());
 * await plane.stop();
 * ```
 */
export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const search = { onProgress: options.onProgress, signal: options.signal };
  // Some platforms have no servers. That is found out before etcd is installed in vain.
  const programs = {
    apiServer: await findTool('kube-apiserver', search),
    controllerManager: await findTool('kube-controller-manager', search),
    etcd: await findTool('etcd', search),
  };
  for (let attempt = 1; ; attempt++) {
    try {
      return await start(programs, options);
    } catch (error) {
      options.signal?.throwIfAborted();
      const { message } = error as Error;
      // Another process can take a port between our finding it free and the server's binding it.
      if (attempt < 4 && message.includes('address already in use')) continue;
      const fix = `Check that ${programs.apiServer} and ${programs.etcd} run on this machine.`;
      throw failure('control-plane-failed', `The local control plane did not start: ${message}`, fix, error);
    }
  }
}

async function start(programs: Programs, options: ControlPlaneOptions): Promise<ControlPlane> {
  const processes = openProcesses();
  const running = new AbortController();
  let opened: Client | undefined;
  const stop = async (): Promise<void> => {
    running.abort();
    opened?.close();
    await processes.close();
  };
  try {
    const { admin, restartApiServer } = await startServers(processes, programs, options);
    // The stand-ins outwait a restart of the API server.
    opened = await createClient({ kubeconfig: admin.kubeconfig, env: {}, retry: { attempts: 1e9, maxDelayMs: 250 } });
    const client = opened.with({ signal: running.signal });
    const cluster = { client, signal: running.signal };
    await Promise.all([runKubelet(cluster, options.pods), runVolumes(cluster)]);
    runLoadBalancers(cluster);
    return {
      ...admin,
      kubectl: (args, { input } = {}) => kubectl(admin, args, input),
      createUser: (user) => createUser(client, admin, user),
      restartApiServer,
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function kubectl({ kubeconfig }: Access, args: readonly string[], input = ''): Promise<string> {
  const env = { KUBECONFIG: kubeconfig, KUBECACHEDIR: join(dirname(kubeconfig), 'kubectl') };
  const run = promisify(execFile)(await findTool('kubectl'), args, { env, maxBuffer: 2 ** 28 });
  run.child.stdin?.on('error', () => {}).end(input);
  return (await run).stdout;
}
