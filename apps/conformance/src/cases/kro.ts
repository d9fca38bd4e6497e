import assert from 'node:assert/strict';
import { valueAt } from '@trivet/core/data';
import { type Case, type Probe, scenario } from '../case.js';

async function secondJobWaited({ client, namespace }: Probe): Promise<void> {
  const get = (name: string) => client.get({ apiVersion: 'batch/v1', kind: 'Job', namespace, name });
  const finished = String(valueAt(await get('demo-first'), ['status', 'completionTime']));
  const created = String((await get('demo-second'))?.metadata.creationTimestamp);
  assert(created >= finished, `The second Job was made at ${created}, and the first finished at ${finished}.`);
}

// What users of kro have tripped over. The rest of that is in the other cases.
export default [
  {
    name: 'computed',
    file: scenario('computed'),
    steps: [
      { key: 'a', tier: 'small', load: 1 },
      { key: 'b', tier: 'large', load: 1.5 },
    ].map((spec) => ({
      spec,
      objects: [`ConfigMap/demo-${spec.tier}`, 'Deployment/demo-web'],
      status: { chosen: `<uid of ConfigMap/demo-${spec.tier} #1>` },
    })),
  },
  {
    name: 'two-jobs',
    file: scenario('two-jobs'),
    // Slow on the local control plane, where no image is pulled.
    steps: [{ spec: { image: 'simulated.invalid/slow:1500' }, objects: ['Job/demo-first', 'Job/demo-second'] }],
    probes: { kro: secondJobWaited, crossplane: secondJobWaited },
  },
  {
    name: 'own-kind',
    file: scenario('own-kind'),
    refusedBy: ['kro'],
    steps: ['a', 'b'].map((text) => ({ spec: { text }, objects: ['Memo/demo-memo'] })),
  },
] satisfies Case[];
