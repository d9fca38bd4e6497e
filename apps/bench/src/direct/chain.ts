import { compose } from '@trivet/core';
import { deployment } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  { apiVersion: 'bench.trivet.dev/v1', kind: 'Chain', spec: z.object({ count: z.int() }) },
  ({ count }) => {
    let dependsOn: object[] = [];
    for (let index = 0; index < count; index++) {
      const labels = { app: `link-${index}` };
      const template = {
        metadata: { labels },
        spec: { containers: [{ name: 'main', image: 'simulated.invalid/slow:200' }] },
      };
      dependsOn = [deployment(labels.app, { spec: { selector: { matchLabels: labels }, template } }, { dependsOn })];
    }
  },
);
