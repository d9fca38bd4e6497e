import { compose } from '@trivet/core';
import { configMap, serviceFor, simpleDeployment } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  { apiVersion: 'bench.trivet.dev/v1', kind: 'Service', spec: z.object({ image: z.string() }) },
  ({ image }) => {
    configMap('settings', { data: { image } });
    serviceFor('svc', simpleDeployment('web', { image, ports: { http: 8080 } }));
  },
);
