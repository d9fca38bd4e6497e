import { type Composition, type Manifest, TrivetError } from '@trivet/core';
import { groupKind, groupOf, type Identity, identityKey } from '@trivet/core/kubernetes';
import type { Bytes, FunctionRequest, Resource } from '../protocol.js';
import { digestOn } from './digest.js';
import { type CompositeInstance, instanceOf } from './instance.js';

/** A composed resource that exists, under the key by which Crossplane knows it. */
export interface Existing {
  readonly key: string;
  readonly object: Manifest;
  readonly identity: Identity;
  readonly connectionDetails: Bytes | undefined;
}

export interface Observed extends CompositeInstance {
  readonly composition: Composition;
  readonly uid: string | undefined;
  readonly byKey: ReadonlyMap<string, Existing>;
  find(identity: Identity): Existing | undefined;
  /** The keys of what earlier steps compose, by identity. */
  readonly earlier: ReadonlyMap<string, string>;
}

export const isManifest = (object: Resource['resource']): object is Manifest =>
  typeof object?.apiVersion === 'string' && typeof (object as Partial<Manifest>).metadata?.name === 'string';

/** Finds the composition for the request's composite, and indexes what exists. */
export function hydrate(kinds: ReadonlyMap<string, Composition>, request: FunctionRequest): Observed {
  const composite = request.observed?.composite?.resource;
  if (!isManifest(composite)) {
    const fix = 'Send observed.composite, with its apiVersion, kind and metadata.name.';
    throw new TrivetError('invalid-request', 'The request has no composite.', { fix, source: undefined });
  }
  const composition = kinds.get(groupKind(composite));
  if (!composition) {
    const problem = `This function serves ${[...kinds.keys()].join(', ')}, and not ${groupKind(composite)}.`;
    const fix = 'Point the Composition at the right function, or package this kind into it.';
    throw new TrivetError('unknown-kind', problem, { fix, source: undefined });
  }

  const { instance, ignoredFields } = instanceOf(composite, composition.definition);
  const { namespace } = instance;
  const identify = ({ apiVersion, kind, metadata }: Manifest): Identity => ({
    group: groupOf(apiVersion),
    kind,
    namespace: namespace ?? metadata.namespace,
    name: metadata.name,
  });

  const byKey = new Map<string, Existing>();
  const { resources = {} } = request.observed ?? {};
  for (const key of Object.keys(resources)) {
    const { resource: object, connectionDetails } = resources[key] as Resource;
    if (!isManifest(object)) {
      const fix = 'Send each observed resource with its apiVersion, kind and metadata.name.';
      throw new TrivetError('invalid-request', `The observed resource ${key} is no object.`, {
        fix,
        source: undefined,
      });
    }
    byKey.set(key, { key, object, identity: identify(object), connectionDetails });
  }
  let byIdentity: Map<string, Existing> | undefined;
  const find = (identity: Identity): Existing | undefined => {
    byIdentity ??= new Map([...byKey.values()].map((existing) => [identityKey(existing.identity), existing]));
    return byIdentity.get(identityKey(identity));
  };

  const earlier = new Map<string, string>();
  for (const [key, { resource }] of Object.entries(request.desired?.resources ?? {})) {
    // Each of two such steps would take the other's objects for its own leftovers.
    if (isManifest(resource) && digestOn(resource)) {
      const fix = 'Keep one, and nest the other composition in it.';
      throw new TrivetError('unsupported', 'This pipeline has two Trivet steps.', { fix, source: undefined });
    }
    const object = byKey.get(key)?.object ?? resource;
    if (isManifest(object)) earlier.set(identityKey(identify(object)), key);
  }
  return {
    composition,
    instance,
    ignoredFields,
    uid: composite.metadata.uid as string | undefined,
    byKey,
    find,
    earlier,
  };
}
