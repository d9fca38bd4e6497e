import { compose, resource } from '@trivet/core';
import { z } from 'zod';
import { runPipeline } from '../src/index.js';

export const READY = { conditions: [{ type: 'Ready', status: 'True' }] };
export const MANAGER = 'apiextensions.crossplane.io/composed/test';

/** A composition of kind App, whose spec may hold anything. */
export const app = (body, definition = {}) =>
  compose({ apiVersion: 'example.com/v1', kind: 'App', spec: z.looseObject({}), ...definition }, body);

/** A custom resource, which is ready once it says so. */
export const thing = (id, spec = {}, options = {}, metadata = {}) =>
  resource(id, { apiVersion: 'example.com/v1', kind: 'Thing', metadata, spec }, options);

export const configMap = (id, data, options = {}) =>
  resource(id, { apiVersion: 'v1', kind: 'ConfigMap', data }, options);

const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const fieldsOf = (value) =>
  isMap(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [`f:${key}`, fieldsOf(item)])) : {};

/** Keeps Crossplane's side of the contract for one composite, in memory. */
export class Reconciler {
  /** By key. */
  objects = {};
  externals = [];
  deleted = [];
  /** More fields for each request. */
  extra = {};
  response = undefined;

  constructor(
    readonly composition,
    public spec = {},
    readonly call = (request) => runPipeline(composition, request),
    readonly name = 'demo',
  ) {}

  async reconcile(times = 1) {
    const { apiVersion, kind, scope } = this.composition.definition;
    const metadata = { name: this.name, ...(scope === 'Namespaced' && { namespace: 'team' }) };
    const observed = structuredClone({
      composite: { resource: { apiVersion, kind, metadata, spec: { ...this.spec, crossplane: {} } } },
      resources: Object.fromEntries(Object.entries(this.objects).map(([key, resource]) => [key, { resource }])),
    });
    let request = { meta: { tag: 'tag' }, observed, ...this.extra };
    for (let calls = 1, asked = '{}'; ; calls++) {
      this.response = await this.call(request);
      if (this.fatal) return this;
      const selectors = this.response.requirements?.resources ?? {};
      if (JSON.stringify(selectors) === asked) break;
      if (calls === 6) throw new Error('The requirements did not settle.');
      asked = JSON.stringify(selectors);
      const answers = Object.entries(selectors).map(([key, selector]) => [key, { items: this.fetch(selector) }]);
      request = { ...request, context: this.response.context, requiredResources: Object.fromEntries(answers) };
    }

    const desired = this.response.desired.resources;
    for (const key of Object.keys(this.objects).filter((key) => !Object.hasOwn(desired, key))) {
      this.deleted.push(this.objects[key].metadata.name);
      delete this.objects[key];
    }
    for (const [key, { resource }] of Object.entries(desired)) {
      const before = Object.hasOwn(this.objects, key) ? this.objects[key] : undefined;
      const { name } = (before ?? resource).metadata;
      const managedFields = [{ manager: MANAGER, operation: 'Apply', fieldsV1: fieldsOf(resource) }];
      const kept = { name, uid: `uid-${name}`, managedFields };
      this.objects[key] = { ...resource, metadata: { ...resource.metadata, ...kept }, status: before?.status };
    }
    return times > 1 ? this.reconcile(times - 1) : this;
  }

  fetch({ kind, namespace, matchName, matchLabels }) {
    return this.externals
      .filter(({ metadata, ...object }) => object.kind === kind && (!namespace || metadata.namespace === namespace))
      .filter(({ metadata }) => !matchName || metadata.name === matchName)
      .filter(({ metadata }) => Object.entries(matchLabels?.labels ?? {}).every(([k, v]) => metadata.labels?.[k] === v))
      .map((resource) => ({ resource }));
  }

  /** Makes objects ready, with more status if it is given, and reconciles. */
  ready(statuses) {
    for (const [key, status] of Object.entries(statuses)) this.objects[key].status = { ...READY, ...status };
    return this.reconcile();
  }

  get keys() {
    return Object.keys(this.objects).sort();
  }
  get fatal() {
    return this.response.results?.[0]?.message;
  }
  get condition() {
    return this.response.conditions[0];
  }
  get status() {
    return this.response.desired.composite.resource.status;
  }
  get isReady() {
    const { composite, resources } = this.response.desired;
    return composite.ready ?? Object.values(resources).every(({ ready }) => ready);
  }
}
