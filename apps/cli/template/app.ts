import { compose, isReady } from '@trivet/core';
import { ingressFor, serviceFor, simpleDeployment } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  {
    apiVersion: 'example.com/v1alpha1',
    kind: 'App',
    spec: z.object({
      image: z.string().default('nginx:1.29'),
      replicas: z.int().min(0).default(1),
      host: z.string().optional(),
    }),
  },
  (spec) => {
    const web = simpleDeployment('web', { image: spec.image, replicas: spec.replicas, ports: { http: 80 } });
    const svc = serviceFor('svc', web);
    if (spec.host) ingressFor('ingress', svc, { host: spec.host });

    // The spec is ordinary data. What is read from a resource is Pending: it arrives once the cluster has it.
    return { ready: isReady(web), url: `http://${svc.spec.clusterIP}` };
  },
);
