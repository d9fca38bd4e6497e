// Manifests that already exist, with a label added to every Deployment.
import { compose, edit, isReady } from '@trivet/core';
import { deployment, service } from '@trivet/kinds';
import { manifests, pick, pickAll } from '@trivet/manifests';
import { z } from 'zod';

/** `source` is a file, a folder or a glob that has a Service named `frontend`. */
export const shopFrom = (source: string) =>
  compose(
    { apiVersion: 'example.com/v1alpha1', kind: 'Shop', spec: z.object({ team: z.string().default('web') }) },
    (spec) => {
      const shop = manifests('shop', source);
      for (const workload of pickAll(shop, deployment)) {
        edit(workload, (draft) => {
          draft.metadata.labels.team = spec.team;
        });
      }
      return { ready: isReady(shop), url: `http://${pick(shop, service, 'frontend').spec.clusterIP}` };
    },
  );

export default shopFrom('../existing/shop');
