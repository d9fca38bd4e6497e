import { compose } from '@trivet/core';
import { helmChart } from '@trivet/manifests';
import { z } from 'zod';

export default compose(
  { apiVersion: 'bench.trivet.dev/v1', kind: 'Release', spec: z.object({ chart: z.string() }) },
  (spec) => {
    helmChart('chart', { chart: spec.chart, releaseName: 'bench' });
  },
);
