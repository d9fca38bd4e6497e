import { compose } from '@trivet/core';
import { configMap, deployment } from '@trivet/kinds';
import { z } from 'zod';

/** Without `verbose` it has fewer fields of each sort: a key, a label, an item of a list and a scalar. */
export default compose(
  { apiVersion: 'conformance.trivet.dev/v1', kind: 'Trimming', spec: z.object({ verbose: z.boolean() }) },
  ({ verbose }, self) => {
    const extra: Record<string, string> = verbose ? { level: 'debug' } : {};
    configMap('settings', { metadata: { labels: { part: 'settings', ...extra } }, data: { mode: 'on', ...extra } });

    const labels = { app: self.name };
    const env = [{ name: 'MODE', value: 'on' }, ...(verbose ? [{ name: 'LEVEL', value: 'debug' }] : [])];
    deployment('web', {
      spec: {
        ...(verbose && { minReadySeconds: 1 }),
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers: [{ name: 'main', image: 'app:1', env }] } },
      },
    });
  },
);
