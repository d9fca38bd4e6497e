import { compose } from '@trivet/core';
import { job } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  { apiVersion: 'conformance.trivet.dev/v1', kind: 'JobPair', spec: z.object({ image: z.string() }) },
  ({ image }) => {
    const spec = { template: { spec: { restartPolicy: 'Never' as const, containers: [{ name: 'main', image }] } } };
    job('second', { spec }, { dependsOn: [job('first', { spec })] });
  },
);
