import { startControlPlane } from './control-plane/control-plane.js';

/**
 * One control plane for a whole vitest run: `test: { globalSetup: '@trivet/testing/vitest' }`.
 * `KUBECONFIG` points at it in every test.
 */
export default async function setup(): Promise<() => Promise<void>> {
  const cluster = await startControlPlane();
  process.env.KUBECONFIG = cluster.kubeconfig;
  return cluster.stop;
}
