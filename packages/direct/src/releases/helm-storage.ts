// Helm keeps each revision of a release in a Secret, as JSON that is gzipped and then put in base64 once more.
import { gunzipSync, gzipSync } from 'node:zlib';
import { hasStatus, type KubeObject } from '@trivet/client';
import type { Release } from '@trivet/core/backend';
import { decodeBase64, encodeBase64 } from '@trivet/core/kubernetes';
import { dig } from '../json.js';
import type { Session } from '../session.js';

export type HelmName = Pick<Release, 'name' | 'namespace'>;

export interface HelmRevision {
  readonly version: number;
  /** Its objects as YAML, each after a line with `---`. */
  readonly manifest?: string;
  readonly hooks?: readonly unknown[];
}

export const helmSelector = ({ name }: HelmName): string => `owner=helm,name=${name}`;

/** Finds none without the right to, and none for a name that cannot be a label's value. */
export async function helmRevisionsOf(
  { client }: Session,
  release: HelmName,
  { metadataOnly = false } = {},
): Promise<KubeObject[]> {
  if (!/^[-.\w]{1,63}$/.test(release.name)) return [];
  const labelSelector = `${helmSelector(release)},status notin (uninstalled)`;
  const selector = { apiVersion: 'v1', kind: 'Secret', namespace: release.namespace, labelSelector };
  try {
    return (await client.list(selector, { metadataOnly })).items;
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
    return [];
  }
}

export function revisionIn(secret: KubeObject): HelmRevision {
  const packed = Buffer.from(decodeBase64(String(dig(secret, 'data', 'release'))), 'base64');
  return JSON.parse(gunzipSync(packed).toString());
}

export function withRevision(secret: KubeObject, revision: HelmRevision): KubeObject {
  const release = encodeBase64(gzipSync(JSON.stringify(revision)).toString('base64'));
  return { ...secret, data: { release } };
}
