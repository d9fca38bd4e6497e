import { compose } from '@trivet/core';
import { secret } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  {
    apiVersion: 'bench.trivet.dev/v1',
    kind: 'Secrets',
    spec: z.object({ count: z.int(), version: z.int().default(1) }),
  },
  ({ count, version }) => {
    for (let index = 0; index < count; index++) {
      secret(`secret-${index}`, { stringData: { password: `password ${index} of version ${version}` } });
    }
  },
);
