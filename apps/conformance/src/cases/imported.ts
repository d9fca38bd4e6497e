import { readFileSync } from 'node:fs';
import type { KubeObject } from '@trivet/client';
import { parseManifests } from '@trivet/manifests/yaml';
import { findTool } from '@trivet/testing';
import { type Case, example } from '../case.js';

process.env.TRIVET_HELM ??= await findTool('helm');

const crds = parseManifests(readFileSync(example('../existing/crds/backups.yaml'))).map(
  ({ manifest }) => manifest as KubeObject,
);
const wiki = [
  ...['PersistentVolumeClaim/demo-data', 'Job/demo-setup', 'Deployment/demo-web', 'Service/demo-svc'],
  ...['HorizontalPodAutoscaler/demo-scale', 'CronJob/demo-backup'],
];

export default [
  {
    name: 'shorthands',
    file: example('shorthands.ts'),
    steps: [
      { spec: { host: 'wiki.example.com', tlsSecretName: 'tls' }, objects: [...wiki, 'Ingress/demo-ingress'] },
      { spec: { logLevel: 'debug', backupEnv: { B: '2', A: '1' } }, objects: wiki, status: { ready: true } },
    ],
  },
  {
    name: 'existing-yaml',
    file: example('existing-yaml.ts'),
    steps: [{}, { team: 'ops' }].map((spec) => ({
      spec,
      objects: ['Deployment/frontend', 'Service/frontend'],
      status: { ready: true, url: 'http://<clusterIP of Service/frontend #1>' },
    })),
  },
  {
    name: 'imported-kinds',
    file: example('imported-kinds.ts'),
    given: crds,
    steps: [{}, { schedule: '@hourly' }].map((spec) => ({
      spec,
      objects: ['PersistentVolumeClaim/demo-data', 'Backup/demo-backup'],
      status: { claimName: 'demo-data' },
    })),
  },
  {
    name: 'helm-chart',
    file: example('helm-chart.ts'),
    refusedBy: ['kro'],
    steps: [{}, { replicas: 2 }].map((spec) => ({ spec, objects: ['Deployment/demo-site'], status: { ready: true } })),
  },
] satisfies Case[];
