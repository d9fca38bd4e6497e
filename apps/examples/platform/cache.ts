import { compose } from '@trivet/core';
import { helmChart } from '@trivet/manifests';
import { z } from 'zod';

export default compose(
  { apiVersion: 'example.com/v1alpha1', kind: 'Cache', spec: z.object({ replicas: z.int().min(1) }) },
  (spec) => {
    helmChart('valkey', { chart: './charts/cache', values: { replicaCount: spec.replicas } });
  },
);
