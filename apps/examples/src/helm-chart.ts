// A chart, rendered by the helm program. Its values come from the spec, so kro refuses it: see flux-release.ts.
import { compose, isReady } from '@trivet/core';
import { helmChart } from '@trivet/manifests';
import { z } from 'zod';

export const siteFrom = (chart: string) =>
  compose(
    {
      apiVersion: 'example.com/v1alpha1',
      kind: 'Site',
      spec: z.object({ replicas: z.int().min(0).default(1), ingress: z.boolean().default(false) }),
    },
    (spec) => {
      const values = { replicaCount: spec.replicas, ingress: { enabled: spec.ingress } };
      return { ready: isReady(helmChart('site', { chart, values })) };
    },
  );

export default siteFrom('../existing/chart');
