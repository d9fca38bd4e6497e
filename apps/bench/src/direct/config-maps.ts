import { compose } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  { apiVersion: 'bench.trivet.dev/v1', kind: 'ConfigMaps', spec: z.object({ count: z.int() }) },
  ({ count }) => {
    for (let index = 0; index < count; index++) {
      configMap(`map-${index}`, { data: { index: String(index), text: `value ${index} `.repeat(20) } });
    }
  },
);
