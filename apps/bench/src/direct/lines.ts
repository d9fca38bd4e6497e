import { compose } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  { apiVersion: 'bench.trivet.dev/v1', kind: 'Lines', spec: z.object({ count: z.int(), version: z.int().default(1) }) },
  ({ count, version }) => {
    // Each changed line has one that stays beside it, so that the diff has something to find.
    const lines = Array.from(
      { length: count },
      (_, index) => `setting ${index} is at version ${version}\n# ${index}\n`,
    );
    configMap('text', { data: { text: lines.join('') } });
  },
);
