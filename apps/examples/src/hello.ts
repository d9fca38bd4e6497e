import { compose, isReady } from '@trivet/core';
import { configMap, serviceFor, simpleDeployment } from '@trivet/kinds';
import { z } from 'zod';

const spec = z.object({ image: z.string().default('nginx:alpine') });

/** A web server whose image exists, so that it becomes ready on a cluster that really runs pods. */
export default compose({ apiVersion: 'example.com/v1alpha1', kind: 'Hello', spec }, ({ image }) => {
  const web = simpleDeployment('web', { image, ports: { http: 80 } });
  const svc = serviceFor('svc', web);

  // The cluster chooses this address, so the ConfigMap waits for it.
  const url = `http://${svc.spec.clusterIP}`;
  configMap('clients', { data: { url } });
  return { ready: isReady(web), url };
});
