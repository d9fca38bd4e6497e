import { compose, isReady } from '@trivet/core';
import { deployment, job } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  { apiVersion: 'conformance.trivet.dev/v1', kind: 'OrderedRelease', spec: z.object({ version: z.string() }) },
  ({ version }, self) => {
    const containers = [{ name: 'main', image: `app:${version}` }];
    const migrate = job('migrate', {
      metadata: { name: `${self.name}-migrate-${version}` },
      spec: { template: { spec: { restartPolicy: 'Never', containers } } },
    });
    const labels = { app: self.name };
    const web = deployment(
      'web',
      { spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } } },
      { dependsOn: [migrate] },
    );
    return { ready: isReady(web), replicas: web.status.readyReplicas };
  },
);
