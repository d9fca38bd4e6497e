import { hasStatus } from '@trivet/client';
import type { Manifest } from '@trivet/core';
import type { Capabilities, ClusterView, KnownRelease, Query } from '@trivet/core/backend';
import { dig, listAt } from '../json.js';
import { type ReleaseName, releaseKey } from '../releases/decide.js';
import { wasInstalled } from '../releases/installed.js';
import type { Session } from '../session.js';
import type { InstanceRecord } from '../state/format.js';

/** The cluster as a chart may see it. */
export class View implements ClusterView {
  constructor(
    private readonly session: Session,
    private readonly readRecord: () => Promise<InstanceRecord | undefined>,
  ) {}

  async find({ apiVersion, kind, namespace, name }: Query): Promise<Manifest[]> {
    const { client, limit } = this.session;
    const served = await client.resource({ apiVersion, kind });
    if (!served) return [];
    if (name === undefined) return (await client.list({ apiVersion, kind, namespace })).items as Manifest[];
    if (served.namespaced && !namespace) return [];
    const object = await limit(() => client.get({ apiVersion, kind, namespace, name }));
    return object ? [object as Manifest] : [];
  }

  async capabilities(groups?: readonly string[]): Promise<Capabilities> {
    const { client } = this.session;
    const [version, apis] = await Promise.all([
      client.request({ path: '/version' }),
      client.request({ path: '/apis' }),
    ]);
    const wanted = listAt(apis, 'groups').filter((group) => groups?.includes(String(dig(group, 'name'))) ?? true);
    const versions = wanted.flatMap((group) => listAt(group, 'versions'));
    const groupVersions = ['v1', ...versions.map((each) => String(dig(each, 'groupVersion')))];
    const kinds = await Promise.all(groupVersions.map((groupVersion) => this.#kindsOf(groupVersion)));
    const apiVersions = [...new Set([...groupVersions, ...kinds.flat()])];
    return { kubeVersion: String(dig(version, 'gitVersion')), apiVersions };
  }

  /** An aggregated API that is down has none, as for Helm. */
  async #kindsOf(groupVersion: string): Promise<string[]> {
    const isDown = (error: unknown): boolean => hasStatus(error, 404, 503);
    const client = this.session.client.with({ isFinal: isDown });
    const path = groupVersion === 'v1' ? '/api/v1' : `/apis/${groupVersion}`;
    try {
      const list = await this.session.limit(() => client.request({ path }));
      return listAt(list, 'resources').map((resource) => `${groupVersion}/${dig(resource, 'kind')}`);
    } catch (error) {
      if (!isDown(error)) throw error;
      return [];
    }
  }

  async release(release: ReleaseName): Promise<KnownRelease> {
    const record = await this.readRecord();
    const recorded = record?.releases?.[releaseKey(release)];
    const isInstalled = await wasInstalled(this.session, record, release);
    return { isInstalled, madeUp: recorded?.madeUp ?? {} };
  }
}
