import { compose, derive, each, isReady, orElse, when } from '@trivet/core';
import { configMap, service } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  {
    apiVersion: 'conformance.trivet.dev/v1',
    kind: 'LiveValue',
    spec: z.object({ public: z.boolean().default(false), queues: z.array(z.string()), note: z.string().optional() }),
  },
  (spec, self) => {
    const ports = [{ port: 80 }];
    const svc = service('svc', { spec: { selector: { app: self.name }, ports } });
    const front = when(spec.public, () => service('front', { spec: { type: 'LoadBalancer', ports } }));
    const clients = configMap('clients', {
      data: {
        url: `http://${svc.spec.clusterIP}`,
        address: orElse(front?.status.loadBalancer.ingress[0]?.ip, 'none'),
        script: 'echo "${HOME}"',
        note: spec.note,
      },
    });
    each('queue', spec.queues, (queue) => configMap('config', { data: { queue, broker: svc.spec.clusterIP } }));
    return {
      ready: isReady(clients),
      url: clients.data.url,
      ports: derive(svc.spec.ports, (all) => all.length),
      edition: 'standard',
    };
  },
);
