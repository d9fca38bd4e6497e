import type { Backend, Installation } from '@trivet/core/backend';
import { groupKind } from '@trivet/core/kubernetes';
import type { Deployed, DeployOptions, Direct, SpecOptions } from '@trivet/direct';
import { deliver, installationDelivery } from './delivery.js';
import { fitted } from './existing.js';
import { guard } from './guard.js';
import { exists, requireController } from './inspect.js';
import { refuseDuringRollout } from './rollout/pin.js';

export type InstallOptions = Omit<DeployOptions, keyof SpecOptions | 'statusFrom'>;

type Runtime = NonNullable<Installation['runtime']>;

/** The runtimes that `installations` need and do not bring, each once. */
function runtimesElsewhere(installations: readonly Installation[]): Runtime[] {
  const runtimes = new Map<string, Runtime>();
  for (const { runtime } of installations) {
    if (runtime) runtimes.set(`${groupKind(runtime)}/${runtime.name}`, runtime);
  }
  for (const { manifest } of installations.flatMap(({ objects }) => objects)) {
    runtimes.delete(`${groupKind(manifest)}/${manifest.metadata.name}`);
  }
  return [...runtimes.values()];
}

/**
 * Deploys a back end's definitions, and waits until the cluster serves their kinds. Each becomes an instance in the
 * namespace `default`. A change that would cost live instances data, or stop them, is refused before any write, unless
 * the definitions were made with `allowBreakingChanges`.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { connect } from '@trivet/direct';
 * import { install } from '@trivet/fleet';
 * import { backend as kro } from '@trivet/kro';
 *
 * export async function installOnKro(app: Composition) {
 *   await install(await connect(), kro, kro.definitions([app]), { atomic: true });
 * }
 * ```
 */
export async function install(
  cluster: Direct,
  backend: Backend,
  installations: readonly Installation[],
  options: InstallOptions = {},
): Promise<Deployed[]> {
  const client = cluster.client.with({ signal: options.signal });
  await requireController(client, backend);
  const all = await Promise.all(installations.map((each) => fitted(client, each, options)));
  const warn = (message: string): void => options.onEvent?.({ type: 'warning', message });
  for (const runtime of runtimesElsewhere(all)) {
    if (!(await exists(client, runtime))) warn(`There is no ${runtime.kind} ${runtime.name} yet. ${runtime.fix}`);
  }
  if (backend.controller?.staging) await Promise.all(all.map((each) => refuseDuringRollout(client, each)));
  await guard(cluster, backend, all, options);
  for (const note of all.flatMap(({ notes = [] }) => notes)) warn(note);
  const deliveries = all.map((each) => installationDelivery(cluster.client, each));
  return deliver(cluster, deliveries, options);
}
