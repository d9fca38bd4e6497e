// Takes the same generated steps with `kubectl apply` and with Trivet, and compares what comes of them.
// For a long run: TRIVET_TEST_SEQUENCES=2000. TRIVET_TEST_SEED draws others, and TRIVET_TEST_ONLY=7,12 repeats some.
import { expect, test } from 'vitest';
import { connect } from '../src/index.js';
import { FAMILIES, WIDGETS } from './differential/families.js';
import { sequence } from './differential/sequences.js';
import { Trial } from './differential/trial.js';
import { until, useCluster } from './support.js';
import { namespaceAdmin, object } from './writing.js';

const { TRIVET_TEST_SEQUENCES, TRIVET_TEST_SEED = 1, TRIVET_TEST_ONLY } = process.env;

/** One run of kubectl takes a step of this many sequences. */
const BATCH = Object.keys(FAMILIES).length;
const total = Number(TRIVET_TEST_SEQUENCES ?? 2 * BATCH);
const numbers = TRIVET_TEST_ONLY?.split(',').map(Number) ?? Array.from({ length: total }, (_, number) => number);
const batchOf = (number) => Math.floor(number / BATCH);

const { cluster, client, fresh } = await useCluster();
await client.create(WIDGETS);
await client.create(
  object('StorageClass', 'growing', { provisioner: 'testing.trivet.dev/simulated', allowVolumeExpansion: true }),
);
await until(() => client.list({ apiVersion: `${WIDGETS.spec.group}/v1`, kind: 'Widget' }));

const counts = {};
function count(outcome) {
  counts[outcome] = (counts[outcome] ?? 0) + 1;
}

/** A namespace, and access to it: as the cluster's administrator, or only as that of the namespace. */
async function place(isConfined) {
  const { namespace } = await fresh();
  const widgets = { apiGroups: [WIDGETS.spec.group], resources: ['widgets'], verbs: ['*'] };
  return {
    namespace,
    kubeconfig: isConfined ? await namespaceAdmin(cluster, client, namespace, [widgets]) : cluster.kubeconfig,
  };
}

/** Gives the manifests that kubectl has applied. It goes on after one that fails. */
async function kubectlApply({ namespace, kubeconfig }, items) {
  if (items.length === 0) return [];
  const input = items.map((item) => `---\n${JSON.stringify(item)}\n`).join('');
  const output = await cluster
    .kubectl(['apply', `--kubeconfig=${kubeconfig}`, `--namespace=${namespace}`, '--output=name', '-f-'], { input })
    .catch(({ stdout }) => stdout);
  const applied = output.split('\n').map((line) => line.replace(/\.[^/]*/, ''));
  return items.filter(({ kind, metadata }) => applied.includes(`${kind.toLowerCase()}/${metadata.name}`));
}

test.for([...new Set(numbers.map(batchOf))])(
  'Trivet does as kubectl apply does, and as diff says: batch %i',
  async (batch) => {
    const [theirs, ours] = [await place(batch % 2 === 1), await place(batch % 2 === 1)];
    const direct = await connect({ kubeconfig: ours.kubeconfig });
    const setting = { client, direct, theirs: theirs.namespace, ours: ours.namespace, count };
    const drawn = numbers.filter((number) => batchOf(number) === batch);
    let trials = drawn.map((number) => new Trial(sequence(Number(TRIVET_TEST_SEED), number), setting));
    const findings = [];

    for (let index = 0; trials.length > 0; index++) {
      const manifestsOf = (trial) => trial.sequence.steps[index].manifests;
      await Promise.all(trials.map((trial) => trial.edit(index)));
      const applied = await kubectlApply(theirs, trials.filter(({ isTwinned }) => isTwinned).flatMap(manifestsOf));
      const toAdopt = index === 0 ? trials.filter((trial) => trial.sequence.isAdopted) : [];
      await kubectlApply(ours, toAdopt.flatMap(manifestsOf));

      const failed = new Set();
      const step = async (trial) => {
        const didKubectlApply = manifestsOf(trial).every((manifest) => applied.includes(manifest));
        try {
          if (!toAdopt.includes(trial)) await trial.deploy(index, didKubectlApply);
          await trial.awaitClaims(index);
        } catch (error) {
          failed.add(trial);
          findings.push(trial.describe(index, error));
        }
      };
      await Promise.all(trials.map(step));
      trials = trials.filter((trial) => !failed.has(trial) && trial.sequence.steps.length > index + 1);
    }
    if (findings.length > 0) expect.fail(findings.join('\n\n'));
  },
);

test('many steps were compared with their twins', async ({ annotate }) => {
  await annotate(JSON.stringify(counts));
  const compared = (counts['the same objects'] ?? 0) + (counts['the same declared fields'] ?? 0);
  expect(compared).toBeGreaterThan(counts.steps / 3);
  expect(counts['planned as by dry run']).toBeGreaterThan(5 * (counts['planned otherwise'] ?? 0));
});
