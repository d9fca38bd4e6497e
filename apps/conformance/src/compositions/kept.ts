import { compose } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  { apiVersion: 'conformance.trivet.dev/v1', kind: 'Keeper', spec: z.object({ keep: z.boolean() }) },
  ({ keep }) => {
    configMap('data', {}, { keep });
  },
);
