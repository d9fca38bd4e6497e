import type { JsonObject } from '@trivet/core';
import { backend, connect } from '@trivet/direct';
import type { Driver } from '../driver.js';

export const direct: Driver = {
  name: 'direct',
  selector: backend.selector,
  adds: /^(applyset\.kubernetes\.io|trivet\.dev)\//,
  async open({ kubeconfig, context, timeoutMs }) {
    const cluster = await connect({ kubeconfig, context });
    return {
      check: (composition, specs) => void backend.check(composition, { specs }),
      async apply(composition, instance) {
        const { status } = await cluster.deploy(composition, { ...instance, timeoutMs });
        return { status: async () => status as JsonObject };
      },
      async remove(_, { name, namespace }) {
        await cluster.delete({ name, namespace, timeoutMs, pruneClaims: true });
      },
      close: async () => cluster.close(),
    };
  },
};
