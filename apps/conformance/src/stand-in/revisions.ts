// How Crossplane makes revisions of a Composition, and which of them a composite gets.
import { hash } from 'node:crypto';
import { type Client, type KubeObject, refOf } from '@trivet/client';
import { valueAt } from '@trivet/core/data';
import { REVISION, report } from './kinds.js';

const OF_COMPOSITION = 'crossplane.io/composition-name';

const numberOf = (revision: KubeObject | undefined): number => Number(valueAt(revision?.spec, ['revision']) ?? 0);
const compositionOf = ({ metadata }: KubeObject): string | undefined => metadata.labels?.[OF_COMPOSITION];
const newestFirst = (a: KubeObject, b: KubeObject): number => numberOf(b) - numberOf(a);

/** A Composition that gets an earlier content back makes no revision. The earlier one gets the next number. */
export async function revise(client: Client, composition: KubeObject, all: readonly KubeObject[]): Promise<void> {
  const { apiVersion, kind, metadata, spec } = composition;
  const digest = hash('sha256', JSON.stringify([metadata.labels, metadata.annotations, spec]), 'hex');
  const name = `${metadata.name}-${digest.slice(0, 7)}`;
  const own = all.filter((revision) => compositionOf(revision) === metadata.name).sort(newestFirst);
  const [latest] = own;
  if (latest?.metadata.name === name) return report(client, latest, 'ValidPipeline');

  const revision = numberOf(latest) + 1;
  const earlier = own.find((each) => each.metadata.name === name);
  if (earlier) return void (await client.patch(refOf(earlier), { spec: { revision } }));
  const labels = { ...metadata.labels, [OF_COMPOSITION]: metadata.name };
  const ownerReferences = [{ apiVersion, kind, name: metadata.name, uid: String(metadata.uid) }];
  await client.create({
    ...REVISION,
    metadata: { name, labels, ownerReferences },
    spec: { ...(spec as object), revision },
  });
}

interface Choice {
  readonly revision: KubeObject;
  /** What to write into the composite, unless it says so already. */
  readonly settings?: object;
}

export function revisionFor(composite: KubeObject, all: readonly KubeObject[]): Choice | undefined {
  const setting = (...path: string[]): unknown => valueAt(composite.spec, ['crossplane', ...path]);
  const current = all.find(({ metadata }) => metadata.name === setting('compositionRevisionRef', 'name'));
  const compositionUpdatePolicy = setting('compositionUpdatePolicy') ?? 'Automatic';
  if (current && compositionUpdatePolicy === 'Manual') return { revision: current };

  const named = setting('compositionRef', 'name');
  const labels = Object.entries(setting('compositionRevisionSelector', 'matchLabels') ?? {});
  const isFor = ({ spec }: KubeObject): boolean =>
    valueAt(spec, ['compositeTypeRef', 'apiVersion']) === composite.apiVersion &&
    valueAt(spec, ['compositeTypeRef', 'kind']) === composite.kind;
  const [latest] = all
    .filter((revision) => (named ? compositionOf(revision) === named : isFor(revision)))
    .filter(({ metadata }) => labels.every(([label, value]) => metadata.labels?.[label] === value))
    .sort(newestFirst);
  if (!latest || latest === current) return latest && { revision: latest };

  const compositionRef = { name: compositionOf(latest) };
  const compositionRevisionRef = { name: latest.metadata.name };
  return { revision: latest, settings: { compositionRef, compositionRevisionRef, compositionUpdatePolicy } };
}
