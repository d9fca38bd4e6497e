// What the cluster has of a chart's objects. With no record to go by, made-up values are found there: those of a Helm
// release that is being taken over, or of a Secret that outlived its instance.
import { isDeepStrictEqual } from 'node:util';
import type { Manifest } from '@trivet/core';
import type { ClusterView } from '@trivet/core/backend';
import { isPlainObject, valueAt } from '@trivet/core/data';
import { decodeBase64, foldStringData, isKind, isSecretKind } from '@trivet/core/kubernetes';
import type { ParsedManifest } from '../../yaml/read.js';
import { eventsOf } from '../hooks.js';

export class LiveObjects {
  readonly #found = new Map<string, Promise<Manifest | undefined>>();

  constructor(
    private readonly cluster: ClusterView,
    private readonly namespace: string,
  ) {}

  /** A Secret also has its values as `stringData`, where a chart may have written them. */
  of({ manifest }: ParsedManifest): Promise<Manifest | undefined> {
    const { apiVersion, kind } = manifest;
    const name = valueAt(manifest, ['metadata', 'name']);
    const namespace = String(valueAt(manifest, ['metadata', 'namespace']) || this.namespace);
    if (typeof name !== 'string' || name === '') return Promise.resolve(undefined);
    const query = { apiVersion, kind, namespace, name };
    const key = JSON.stringify(query);
    const found = this.#found.get(key) ?? this.cluster.find(query).then(([live]) => live && withStringData(live));
    this.#found.set(key, found);
    return found;
  }

  /** Whether each ConfigMap and Secret has these very data already, so that no pod needs to restart for them. */
  async haveConfigOf(objects: readonly ParsedManifest[]): Promise<boolean> {
    const isConfig = ({ manifest }: ParsedManifest): boolean => isSecretKind(manifest) || isKind(manifest, 'ConfigMap');
    const checks = objects
      .filter((object) => isConfig(object) && !eventsOf(object.manifest))
      .map(async (object) => {
        const live = await this.of(object);
        const { data } = foldStringData(object.manifest as Manifest);
        const entries = Object.entries(isPlainObject(data) ? data : {});
        return (
          live && entries.every(([key, value]) => isDeepStrictEqual(valueAt(live, ['data', key]) ?? '', value ?? ''))
        );
      });
    return (await Promise.all(checks)).every(Boolean);
  }
}

function withStringData(live: Manifest): Manifest {
  if (!isSecretKind(live) || !isPlainObject(live.data)) return live;
  const texts = Object.entries(live.data).map(([key, value]) => [key, decodeBase64(String(value))]);
  return { ...live, stringData: Object.fromEntries(texts) };
}
