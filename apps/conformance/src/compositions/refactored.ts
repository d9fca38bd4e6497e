import { compose } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { z } from 'zod';

/** The spec stands in for an edit of the source that renames an id. */
export default compose(
  {
    apiVersion: 'conformance.trivet.dev/v1',
    kind: 'Refactoring',
    spec: z.object({ id: z.enum(['old', 'new']), env: z.record(z.string(), z.string()) }),
  },
  ({ id, env }) => {
    const config = configMap(id, { metadata: { name: 'fixed' }, data: { order: Object.keys(env).join() } });
    return { order: config.data.order };
  },
);
