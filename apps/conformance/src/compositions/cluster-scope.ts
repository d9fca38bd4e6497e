import { compose } from '@trivet/core';
import { configMap, namespace } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  { apiVersion: 'conformance.trivet.dev/v1', kind: 'Tenant', scope: 'Cluster', spec: z.object({ owner: z.string() }) },
  ({ owner }) => {
    const home = namespace('home', {});
    configMap('about', { metadata: { namespace: home.metadata.name }, data: { owner, id: home.metadata.uid } });
    return { phase: home.status.phase };
  },
);
