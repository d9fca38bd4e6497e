// A custom resource with types from its CRD. Apply existing/crds to the cluster first. The factory comes from:
//   trivet import existing/crds --out src/generated
import { compose } from '@trivet/core';
import { volumeClaim } from '@trivet/kinds';
import { z } from 'zod';
import { backup } from './generated/index.js';

export default compose(
  {
    apiVersion: 'example.com/v1alpha1',
    kind: 'BackedUpVolume',
    spec: z.object({ size: z.string().default('1Gi'), schedule: z.string().default('@daily') }),
  },
  (spec) => {
    const claim = volumeClaim('data', { size: spec.size });
    backup('backup', { spec: { claimName: claim.metadata.name, schedule: spec.schedule, keep: 7 } });
    return { claimName: claim.metadata.name };
  },
);
