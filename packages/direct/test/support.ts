import { createClient } from '@trivet/client';
import { compose, resource } from '@trivet/core';
import { configMap, deployment, job, service } from '@trivet/kinds';
import { startControlPlane } from '@trivet/testing';
import { afterAll, vi } from 'vitest';
import { z } from 'zod';
import { connect } from '../src/index.js';

export const app = (body, kind = 'App') =>
  compose({ apiVersion: 'test.trivet.dev/v1', kind, spec: z.object({}) }, body);

export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('Expected a failure.')),
    (error) => error,
  );

export const changes = ({ resources }) => Object.fromEntries(resources.map(({ id, change }) => [id, change]));
export const actions = ({ entries }) => Object.fromEntries(entries.map(({ id, action }) => [id, action]));

export function workload(id, { image = 'web:1', env = undefined, volumes = undefined, ...spec } = {}, options = {}) {
  const labels = { app: id };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'main', image, env }], volumes } };
  return deployment(id, { spec: { selector: { matchLabels: labels }, template, ...spec } }, options);
}

export function task(id, { image = 'task:1', env = undefined, ...spec } = {}, options = {}) {
  const template = { spec: { restartPolicy: 'Never', containers: [{ name: 'main', image, env }] } };
  return job(id, { spec: { backoffLimit: 0, template, ...spec } }, options);
}

export const claimSpec = (more = {}) => ({
  accessModes: ['ReadWriteOnce'],
  resources: { requests: { storage: '1Gi' } },
  ...more,
});

const anything = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
export const WITH_STATUS = { subresources: { status: {} }, schema: { openAPIV3Schema: anything } };

/** The CRD of a kind `Widget` in a group of its own. */
export const widgetDefinition = (group, version = WITH_STATUS, names = { kind: 'Widget', plural: 'widgets' }) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${names.plural}.${group}` },
  spec: { group, scope: 'Namespaced', names, versions: [{ name: 'v1', served: true, storage: true, ...version }] },
});

export const widget = (id, group, body = {}, options = {}) =>
  resource(id, { apiVersion: `${group}/v1`, kind: 'Widget', ...body }, options);

const VERSIONS = {
  Deployment: 'apps/v1',
  StatefulSet: 'apps/v1',
  Job: 'batch/v1',
  Lease: 'coordination.k8s.io/v1',
  NetworkPolicy: 'networking.k8s.io/v1',
  CustomResourceDefinition: 'apiextensions.k8s.io/v1',
};

/** Starts a control plane for one test file. `fresh()` gives a test a namespace, and an instance called `it` there. */
export async function useCluster() {
  const cluster = await startControlPlane();
  const { kubeconfig } = cluster;
  const client = await createClient({ kubeconfig });
  afterAll(async () => {
    client.close();
    await cluster.stop();
  });

  let count = 0;
  async function fresh({ create = true, namespace = `test-${++count}`, ...connection } = {}) {
    const group = `${namespace}.trivet.dev`;
    if (create) await client.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
    const [events, log] = [[], []];
    const direct = await connect({ kubeconfig, logger: { debug: (line) => log.push(line) }, ...connection });
    const common = { name: 'it', namespace, timeoutMs: 90_000, onEvent: (event) => events.push(event) };
    const type = (kind) => ({
      apiVersion: kind === 'Widget' ? `${group}/v1` : (VERSIONS[kind] ?? 'v1'),
      kind,
      namespace,
    });
    const names = async (kind) =>
      (await client.list(type(kind))).items
        .map(({ metadata }) => metadata.name)
        .filter((name) => name !== 'kube-root-ca.crt');
    return {
      namespace,
      group,
      events,
      log,
      direct,
      names,
      deploy: (body, options = {}) => direct.deploy(app(body), { ...common, ...options }),
      diff: (body, options = {}) => direct.diff(app(body), { ...common, ...options }),
      rollback: (options = {}) => direct.rollback({ ...common, ...options }),
      remove: (options = {}) => direct.delete({ ...common, ...options }),
      status: () => direct.status(common),
      history: async () => (await direct.history(common)).map(({ revision, outcome }) => `${revision} ${outcome}`),
      get: (kind, name) => client.get({ ...type(kind), name }),
      patch: (kind, name, patch, options = {}) =>
        client.patch({ ...type(kind), name }, patch, { fieldManager: 'person', ...options }),
      kubectl: (args, input = undefined) =>
        cluster.kubectl(['-n', namespace, ...args], { input: input && JSON.stringify(input) }),
      warnings: () => events.flatMap(({ type, message }) => (type === 'warning' ? message : [])).join('\n'),
      waitsFor: (id, text) =>
        until(() => {
          if (!events.some((event) => event.id === id && event.reason?.includes(text)))
            throw new Error(`No "${text}" in ${JSON.stringify(events)}`);
        }),
      /** Everything of the kinds that these tests make, the engine's own records included. */
      remains: async () =>
        (await Promise.all(['ConfigMap', 'Secret', 'Lease', 'Service', 'Deployment', 'Job', 'Pod'].map(names))).flat(),
    };
  }
  return { cluster, client, fresh };
}

export const settings = (data) => () => void configMap('settings', { data });
export const address = (id = 'svc') => service(id, { spec: { selector: { app: 'web' }, ports: [{ port: 80 }] } });
