// A chart that Flux installs, with a value that exists only once deployed. The cluster needs Flux.
import { compose, isReady } from '@trivet/core';
import { serviceFor, simpleDeployment } from '@trivet/kinds';
import { helmRelease, helmRepository } from '@trivet/kinds/flux';
import { z } from 'zod';

export default compose(
  { apiVersion: 'example.com/v1alpha1', kind: 'Blog', spec: z.object({ version: z.string().default('1.0.0') }) },
  (spec) => {
    const cache = serviceFor(
      'cache-svc',
      simpleDeployment('cache', { image: 'valkey/valkey:8', ports: { cache: 6379 } }),
    );
    const charts = helmRepository('charts', { spec: { type: 'oci', url: 'oci://example.com/charts' } });
    const sourceRef = { kind: 'HelmRepository', name: charts.metadata.name } as const;
    const release = helmRelease('release', {
      spec: {
        interval: '10m',
        chart: { spec: { chart: 'blog', version: spec.version, sourceRef } },
        values: { cache: { host: cache.spec.clusterIP } },
      },
    });
    return { ready: isReady(release) };
  },
);
