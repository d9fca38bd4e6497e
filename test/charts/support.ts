import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { helmChart } from '@trivet/manifests';
import { findTool } from '@trivet/testing';
import { afterAll, onTestFinished } from 'vitest';
import { until, useCluster } from '../../packages/direct/test/support.js';
import { folderOf } from '../../packages/manifests/test/scratch.js';

export const chartOf = (templates, more = {}) =>
  folderOf({
    'Chart.yaml': 'apiVersion: v2\nname: sample\nversion: 1.0.0\n',
    ...Object.fromEntries(Object.entries(templates).map(([name, text]) => [`templates/${name}.yaml`, text])),
    ...more,
  });

const head = (apiVersion, kind, name, annotations = {}) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n  annotations: ${JSON.stringify(annotations)}\n`;
const lines = (fields, indent) =>
  Object.entries(fields)
    .map(([key, value]) => `\n${' '.repeat(indent)}${key}: ${value}`)
    .join('') || ' {}';

export const configMapOf = (name, data = {}, annotations = {}) =>
  `${head('v1', 'ConfigMap', name, annotations)}data:${lines(data, 2)}\n`;

export const secretOf = (name, data, annotations = {}) =>
  `${head('v1', 'Secret', name, annotations)}data:${lines(data, 2)}\n`;

export const jobOf = (name, annotations = {}, image = 'task:1') => `${head('batch/v1', 'Job', name, annotations)}spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "${image}"}]
`;

export const deploymentOf = (name, annotations = {}) => `${head('apps/v1', 'Deployment', name)}spec:
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata:
      labels: {app: ${name}}
      annotations:${lines(annotations, 8)}
    spec:
      containers: [{name: main, image: "web:1"}]
`;

export const hook = (events, { weight = undefined, policy = undefined } = {}) => ({
  'helm.sh/hook': events,
  'helm.sh/hook-weight': weight,
  'helm.sh/hook-delete-policy': policy,
});

/** A body with one chart, as the release `web`. */
export const withChart =
  (chart, values = {}, more = {}) =>
  () =>
    void helmChart('chart', { chart, values, releaseName: 'web', ...more });

/** A control plane, with Helm and a cache for one test file. `fresh()` gives what that of the direct tests does, and more. */
export async function useCharts() {
  const home = mkdtempSync(join(tmpdir(), 'trivet-charts-'));
  afterAll(() => rmSync(home, { recursive: true }));
  const program = await findTool('helm');
  Object.assign(process.env, { TRIVET_HELM: program, TRIVET_CACHE_DIR: home });
  for (const name of ['CACHE', 'CONFIG', 'DATA']) process.env[`HELM_${name}_HOME`] = home;
  const { cluster, client, fresh } = await useCluster();

  /** Gives the function that lists what has been created and deleted since its last call, in the server's order. */
  async function journalOf(namespace) {
    const entries = [];
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    const types = [
      { apiVersion: 'v1', kind: 'ConfigMap', namespace },
      { apiVersion: 'batch/v1', kind: 'Job', namespace },
    ];
    const versions = new Map();
    for (const type of types) {
      const note = ({ type: change, object }) => {
        const { name, uid, resourceVersion } = object?.metadata ?? {};
        const content = JSON.stringify(object?.data);
        const verb = change === 'deleted' ? '-' : versions.has(uid) ? '~' : '+';
        if (!name || name.startsWith('kube-') || (verb === '~' && versions.get(uid) === content)) return;
        versions.set(uid, content);
        entries.push([Number(resourceVersion), verb + name]);
      };
      const { resourceVersion: since } = await client.list(type);
      client.watch(type, note, { signal: stop.signal, since });
    }
    let marks = 0;
    return async () => {
      // Once both watches have seen a new object, they have seen all that came before.
      const name = `mark-${++marks}`;
      const template = { spec: { restartPolicy: 'Never', containers: [{ name, image: 'none' }] } };
      const metadata = { name, namespace };
      await client.create({ apiVersion: 'v1', kind: 'ConfigMap', metadata });
      await client.create({ apiVersion: 'batch/v1', kind: 'Job', metadata, spec: { suspend: true, template } });
      await until(() => {
        if (entries.filter(([, text]) => text === `+${name}`).length < 2) throw new Error('The watches lag.');
      });
      const sorted = entries.splice(0).sort(([a], [b]) => a - b);
      return sorted.map(([, text]) => text).filter((text) => !text.includes('mark-'));
    };
  }

  async function freshWithHelm(options = {}) {
    const it = await fresh(options);
    const env = { ...process.env, KUBECONFIG: cluster.kubeconfig };
    return {
      ...it,
      helm: (...args) => promisify(execFile)(program, [...args, '-n', it.namespace], { env }),
      journal: () => journalOf(it.namespace),
      hookRuns: () => it.events.splice(0).flatMap((event) => (event.hook ? `${event.hook} ${event.object.name}` : [])),
      secret: async (name) => {
        const { data } = await it.get('Secret', name);
        return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, atob(value)]));
      },
      podAnnotations: async (name) => (await it.get('Deployment', name)).spec.template.metadata.annotations,
    };
  }
  return { client, cluster, fresh: freshWithHelm };
}
