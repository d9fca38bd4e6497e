import { type Case, scenario } from '../case.js';
import { holdsThroughAnOutage } from '../probes/crossplane.js';

const configMap = (name: string, data: object, labels = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, labels },
  data,
});
const always = ['Service/demo-svc', 'ConfigMap/demo-clients'];
const [mail, jobs] = ['ConfigMap/demo-queue-mail-config', 'ConfigMap/demo-queue-jobs-config'];

export default [
  {
    name: 'live-values',
    file: scenario('live-values'),
    steps: [
      {
        spec: { queues: ['mail', 'jobs'], note: '${schema.spec.note}' },
        objects: [...always, mail, jobs],
        status: { ready: true, url: 'http://<clusterIP of Service/demo-svc #1>', ports: 1, edition: 'standard' },
      },
      { spec: { queues: ['jobs'], public: true }, objects: [...always, jobs, 'Service/demo-front'] },
      { spec: { queues: [] }, objects: always },
    ],
  },
  {
    name: 'live-conditions',
    file: scenario('live-conditions'),
    given: [configMap('affinity-none', { on: 'yes' })],
    steps: [false, true, false].map((moved) => ({
      spec: { moved },
      objects: ['Service/demo-svc', 'ConfigMap/demo-copy', ...(moved ? [] : ['ConfigMap/demo-default-port'])],
      status: { on: 'yes' },
    })),
  },
  {
    name: 'ordered-release',
    file: scenario('ordered-release'),
    steps: ['1', '2'].map((version) => ({
      spec: { version },
      objects: [`Job/demo-migrate-${version}`, 'Deployment/demo-web'],
      status: { ready: true, replicas: 1 },
    })),
  },
  {
    name: 'externals',
    file: scenario('externals'),
    given: [
      configMap('settings', { region: 'eu' }),
      ...['a', 'b'].map((name) => configMap(name, {}, { role: 'peer' })),
      { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'auth' }, stringData: { password: 'swordfish' } },
    ],
    steps: ['app', 'admin'].map((user) => ({
      spec: { user },
      objects: ['Secret/demo-url', 'Deployment/demo-web'],
      status: { region: 'eu', peers: 2 },
    })),
    probes: { crossplane: holdsThroughAnOutage },
  },
  {
    name: 'generated-secret',
    file: scenario('generated-secret'),
    refusedBy: ['kro'],
    steps: ['app', 'admin'].map((user) => ({ spec: { user }, objects: ['Secret/demo-auth', 'Secret/demo-url'] })),
  },
  {
    name: 'cluster-scope',
    file: scenario('cluster-scope'),
    steps: ['ops', 'dev'].map((owner) => ({
      spec: { owner },
      objects: ['Namespace/demo-home', 'ConfigMap/demo-about'],
      status: { phase: 'Active' },
    })),
  },
  {
    name: 'refactored',
    file: scenario('refactored'),
    steps: ['old', 'new'].map((id) => ({
      spec: { id, env: { d: '', b: '', a: '', c: '' } },
      objects: ['ConfigMap/fixed'],
      status: { order: 'a,b,c,d' },
    })),
  },
  {
    name: 'dropped-fields',
    file: scenario('dropped-fields'),
    steps: [true, false].map((verbose) => ({
      spec: { verbose },
      objects: ['ConfigMap/demo-settings', 'Deployment/demo-web'],
    })),
  },
  {
    name: 'kept',
    file: scenario('kept'),
    refusedBy: ['kro', 'crossplane'],
    steps: [true, false].map((keep) => ({ spec: { keep }, objects: ['ConfigMap/demo-data'] })),
  },
] satisfies Case[];
