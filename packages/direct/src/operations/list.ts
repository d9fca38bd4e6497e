import type { KubeObject } from '@trivet/client';
import { INSTANCE_LABEL, type Instance } from '../identity.js';
import type { ListOptions } from '../options.js';
import { type Context, Session } from '../session.js';
import type { InstanceRecord } from '../state/format.js';
import { parseRecord, RECORD_TYPE } from '../state/record-secret.js';
import { REVISION_TYPE } from '../state/revisions.js';
import { type Summary, summarize } from './inspect.js';
import { instanceOf } from './locked.js';

const instanceIn = ({ metadata: { labels, name, namespace = '' } }: KubeObject): Instance => ({
  name: labels?.[INSTANCE_LABEL] ?? name,
  namespace,
});

const keyIn = (secret: KubeObject): string => JSON.stringify(instanceIn(secret));

function readable(secret: KubeObject): InstanceRecord | undefined {
  try {
    return secret.data ? parseRecord(secret) : undefined;
  } catch {
    return undefined;
  }
}

export async function list(context: Context, options: ListOptions = {}): Promise<Summary[]> {
  const session = new Session(context, instanceOf(context, { ...options, name: 'all' }), options);
  const namespace = options.allNamespaces ? undefined : session.instance.namespace;
  const secretsOf = async (type: string, metadataOnly: boolean): Promise<KubeObject[]> => {
    const selector = { apiVersion: 'v1', kind: 'Secret', namespace, fieldSelector: `type=${type}` };
    return (await session.client.list(selector, { metadataOnly })).items;
  };
  const summary = async (secret: KubeObject): Promise<Summary> => {
    const record = readable(secret);
    if (record) return summarize(session, instanceIn(secret), record);
    return { ...instanceIn(secret), kind: '', phase: 'unreadable', revision: undefined, updated: undefined };
  };
  return session.run(async () => {
    const revisions = await secretsOf(REVISION_TYPE, true);
    const records = await secretsOf(RECORD_TYPE, false);
    // An instance whose record is lost still has its revisions.
    const byInstance = new Map(records.map((secret) => [keyIn(secret), secret]));
    for (const secret of revisions) if (!byInstance.has(keyIn(secret))) byInstance.set(keyIn(secret), secret);
    return Promise.all([...byInstance.values()].map(summary));
  });
}
