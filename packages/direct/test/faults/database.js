import { compose, resource } from '@trivet/core';
import { z } from 'zod';

const core = (id, kind, body, options) => resource(id, { apiVersion: 'v1', kind, ...body }, options);
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };

/** Each version must replace the StatefulSet, whose claim would go with it. With `fails`, the last object is refused. */
export const Database = compose(
  {
    apiVersion: 'test.trivet.dev/v1',
    kind: 'Database',
    spec: z.object({ version: z.number(), fails: z.boolean().optional() }),
  },
  ({ version, fails }) => {
    const labels = { app: 'db' };
    const spec = {
      serviceName: `v${version}`,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'db', image: 'db:1' }] } },
      volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }],
      persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Delete' },
    };
    const dependsOn = [
      resource('db', { apiVersion: 'apps/v1', kind: 'StatefulSet', spec }),
      core('settings', 'ConfigMap', { data: { version: `${version}` } }),
      core(`only-${version}`, 'ConfigMap', {}),
    ];
    if (fails) core('bad', 'ConfigMap', { data: { 'not a key': '' } }, { dependsOn });
  },
);
