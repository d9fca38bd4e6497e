import { backend, serve, toClusterRole, toComposite, toComposition, toXrd } from '@trivet/crossplane';
import type { Driver } from '../driver.js';
import { type Controller, holds, openController } from './controller.js';

export const functionName = process.env.CONFORMANCE_FUNCTION ?? 'function-trivet';

export const controller: Controller = {
  definedBy: { apiVersion: 'apiextensions.crossplane.io/v2', kind: 'CompositeResourceDefinition' },
  definitions: (composition, specs) => [
    toXrd(composition, { specs }),
    toClusterRole(composition, { specs }),
    toComposition(composition, { functionName }),
  ],
  instance: toComposite,
  isDefined: (xrd) => holds(xrd, 'Established'),
  isReady: (composite) => holds(composite, 'Synced', 'Ready', 'TrivetReady'),
  ownStatus: ['conditions', 'crossplane'],
};

/** With `CONFORMANCE_SERVE=host:port` this process is the function; otherwise the cluster runs a packaged one. */
export const crossplane: Driver = {
  name: 'crossplane',
  selector: backend.selector,
  adds: /^(crossplane\.io\/|trivet\.dev\/digest$)/,
  async open(run) {
    const type = { apiVersion: 'pkg.crossplane.io/v1', kind: 'Function' };
    if ((await run.client.resource(type)) && !(await run.client.get({ ...type, name: functionName }))) {
      return { skipped: `the cluster has no Function ${functionName}` };
    }
    const session = await openController(controller, run);
    const address = process.env.CONFORMANCE_SERVE;
    if ('skipped' in session || !address) return session;
    const server = await serve(run.compositions, { address }).catch(async (error: unknown) => {
      await session.close();
      throw error;
    });
    return { ...session, close: () => session.close().finally(() => server.close()) };
  },
};
