// After the schedules in Velero's chart: one custom resource for each entry of a map.
import { compose, resource } from '@trivet/core';
import { z } from 'zod';

const schedule = z.object({
  disabled: z.boolean().default(false),
  schedule: z.string(),
  keepDays: z.number().default(30),
  labels: z.record(z.string(), z.string()).optional(),
  template: z.record(z.string(), z.any()).default({}),
});
const spec = z.object({ schedules: z.record(z.string(), schedule), version: z.string().default('1.2.3+build') });

export default compose({ apiVersion: 'cases.example.com/v1alpha1', kind: 'Velero', spec }, (v, self) => {
  const chart = `velero-${v.version}`.replace(/\+/g, '_').substring(0, 63);
  for (const [name, { disabled, labels, keepDays, ...rest }] of Object.entries(v.schedules)) {
    if (disabled) continue;
    if (rest.schedule.trim().split(' ').length !== 5) throw new Error(`the schedule ${name} needs five fields`);
    resource(
      name,
      {
        apiVersion: 'velero.io/v1',
        kind: 'Schedule',
        metadata: { name: `${self.name}-${name}`, labels: { 'helm.sh/chart': chart, ...labels } },
        spec: { ...rest, template: { ttl: `${keepDays * 24}h`, ...rest.template } },
      },
      { readyWhen: 'exists' },
    );
  }
});
