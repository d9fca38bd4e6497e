import { type Handle, type ResourceOptions, resource, type Source, TrivetError } from '@trivet/core';
import { isPlainObject } from '@trivet/core/data';
import { groupOf } from '@trivet/core/kubernetes';
import type { ParsedManifest } from './yaml/read.js';

/** Handles by id, such as `deployment-frontend`. In `dependsOn` and `isReady` it stands for all of them. */
export type ManifestSet = Readonly<Record<string, Handle>>;

/** An object as it was read. */
export interface PlainObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string;
    readonly labels?: Readonly<Record<string, string>>;
    readonly annotations?: Readonly<Record<string, string>>;
  };
  readonly [field: string]: unknown;
}

export interface SetOptions {
  /** What must be ready before any of the objects. */
  readonly dependsOn?: object | undefined;
  /** For namespaced objects that name none. The instance's by default. */
  readonly namespace?: string | undefined;
  /** Leaves out the objects for which it returns false. */
  readonly filter?: ((object: PlainObject) => boolean) | undefined;
  /** Options for single objects, such as `readyWhen`, `keep`, or `namespaced: false` for a kind that is not known. */
  readonly optionsFor?: ((object: PlainObject) => ObjectOptions | undefined) | undefined;
}

export type ObjectOptions = ResourceOptions & { readonly namespaced?: boolean | undefined };

export interface Entry {
  readonly id: string;
  readonly object: PlainObject;
  readonly source: Source;
}

/** What an export from a cluster carries along, and no apply may send. */
const SERVER_FIELDS = /^(creationTimestamp|deletion\w+|generation|managedFields|resourceVersion|selfLink|uid)$/;
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/**
 * An object as it is declared: without its status, and the metadata that a server adds. Refuses one that has no name.
 *
 * @example
 * ```ts
 * import { parseManifests, plainObject } from '@trivet/manifests';
 *
 * export const objectsIn = (exported: string) => parseManifests(exported).map(plainObject);
 * ```
 */
export function plainObject({ manifest, file, line }: ParsedManifest): PlainObject {
  const { status: _, metadata: given, ...rest } = manifest;
  const fields = Object.entries(isPlainObject(given) ? given : {});
  const metadata = Object.fromEntries(
    fields.filter(([key, value]) => !SERVER_FIELDS.test(key) && (value ?? '') !== ''),
  );
  if (isPlainObject(metadata.annotations)) delete metadata.annotations[LAST_APPLIED];
  for (const field of ['name', 'namespace']) {
    const value = metadata[field];
    if (typeof value === 'string' || (value === undefined && field === 'namespace')) continue;
    let fix = value === undefined ? 'Give it one.' : 'Quote it: unquoted, it is read as another type.';
    if (metadata.generateName) fix = 'Give it one: with generateName, each deploy would make another object.';
    if (groupOf(manifest.apiVersion) === 'kustomize.config.k8s.io') fix = 'Give its folder to kustomize(id, folder).';
    const problem = `the ${manifest.kind} has no text as its metadata.${field}`;
    throw new TrivetError('invalid-manifest', problem, { fix, source: { file, line } });
  }
  return { ...rest, metadata: metadata as PlainObject['metadata'] };
}

export const shortId = (kind: string, name: string): string => `${kind.toLowerCase()}-${name}`;

/** An id holds the namespace, and then the group, only where that tells two objects apart. */
const SUFFIXES = [
  ({ metadata }: PlainObject): string => metadata.namespace ?? '',
  ({ apiVersion }: PlainObject): string => groupOf(apiVersion),
];

function byId(entries: readonly Entry[]): Entry[][] {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) groups.set(entry.id, [...(groups.get(entry.id) ?? []), entry]);
  return [...groups.values()];
}

/** The objects with their ids, sorted by id, so that their order in the files never matters. */
export function entriesOf(parsed: readonly ParsedManifest[], { filter = () => true }: SetOptions): Entry[] {
  let entries = parsed
    .map((each) => ({ object: plainObject(each), source: { file: each.file, line: each.line } }))
    .filter(({ object }) => filter(object))
    .map((each): Entry => ({ ...each, id: shortId(each.object.kind, each.object.metadata.name) }));
  for (const suffix of SUFFIXES) {
    entries = byId(entries).flatMap((alike) => {
      const differ = new Set(alike.map(({ object }) => suffix(object))).size > 1;
      return alike.map((each) =>
        differ && suffix(each.object) ? { ...each, id: `${each.id}@${suffix(each.object)}` } : each,
      );
    });
  }
  for (const [first, second] of byId(entries)) {
    if (!first || !second) continue;
    const { kind, metadata } = first.object;
    const problem = `the ${kind} "${metadata.name}" is also at ${first.source.file}:${first.source.line}`;
    throw new TrivetError('duplicate-id', problem, { fix: 'Remove one of the two.', source: second.source });
  }
  return entries.sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** Declares the entries in the current scope. `implied` gives the options that their origin calls for. */
export function declareEntries(
  entries: readonly Entry[],
  { dependsOn, namespace, optionsFor }: SetOptions,
  implied: (object: PlainObject) => ObjectOptions = () => ({}),
): ManifestSet {
  const handles = entries.map(({ id, object }) => {
    const [usual, own] = [implied(object), optionsFor?.(object)];
    const manifest = { ...object, metadata: { ...object.metadata, namespace: object.metadata.namespace ?? namespace } };
    return [id, resource(id, manifest, { ...usual, ...own, dependsOn: [dependsOn, usual.dependsOn, own?.dependsOn] })];
  });
  return Object.fromEntries(handles);
}
