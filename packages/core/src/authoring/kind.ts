import { type Input, type Pending, within } from '@trivet/tracking';
import { registerKind } from '../kinds/imported.js';
import type { KindInfo } from '../model.js';
import type { JsonSchema } from '../schema/json-schema.js';
import type { Handle } from './handles.js';
import {
  type ByLabels,
  type ByName,
  declareExternal,
  declareResource,
  type ReadOptions,
  type ResourceOptions,
} from './resource.js';

/** The typed factory of one kind. `Body` is what is written, and `Live` what the cluster returns. */
export interface Kind<Body, Live> {
  (id: string, body: Input<Body>, options?: ResourceOptions<Live>): Handle<Live>;
  /** Reads an object of this kind without ever owning it. */
  external(id: string, reference: ByName, options?: ReadOptions<Live>): Handle<Live>;
  /** Reads the objects of this kind that have all these labels, sorted by namespace and name. */
  external(id: string, reference: ByLabels, options?: ReadOptions<Live>): Pending<Live[]>;
  readonly info: KindInfo;
}

/**
 * Makes the factory for a kind. `schema` is called once, when a resource of the kind is first used.
 *
 * @example
 * ```ts
 * import { defineKind } from '@trivet/core';
 *
 * interface Bucket {
 *   spec: { region: string };
 * }
 *
 * export const bucket = defineKind<Bucket, Bucket & { status: { arn: string } }>({
 *   apiVersion: 'storage.example.com/v1',
 *   kind: 'Bucket',
 *   namespaced: true,
 * });
 * ```
 */
export function defineKind<Body, Live>({ schema: load, ...rest }: KindInfo): Kind<Body, Live> {
  let loaded: JsonSchema | undefined;
  // Loading is no part of the body that first needs the schema, so a fence around that code must not see it.
  const info: KindInfo = { ...rest, schema: load && (() => (loaded ??= within(undefined, load))) };
  registerKind(info);
  const factory = (id: string, body: unknown, options?: ResourceOptions<Live>): unknown =>
    declareResource(info, id, body, options);
  const external = (id: string, reference: unknown, options?: ReadOptions<Live>): unknown =>
    declareExternal(info, id, reference, options);
  return Object.assign(factory, { external, info }) as Kind<Body, Live>;
}
