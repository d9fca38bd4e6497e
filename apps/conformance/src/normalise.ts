import type { KubeObject } from '@trivet/client';
import type { JsonObject } from '@trivet/core';
import { valueAt } from '@trivet/core/data';

export interface Snapshot {
  /** By `Kind/name`. */
  readonly objects: Record<string, unknown>;
  readonly status: JsonObject;
}

/** Written by Kubernetes' own controllers, at times of their choosing. */
const KUBERNETES_ADDS = /^(deployment|pv|volume(\.beta)?)\.kubernetes\.io\/|^deprecated\.daemonset\./;

/**
 * Makes one back end's run of one case comparable with another's. A value that is chosen by chance becomes a label that
 * says whose it is and how many such values that object has had, wherever the value was copied to. So a wrong
 * reference, a recreated object and a regenerated password all show as differences.
 */
export class Normaliser {
  private readonly labels = new Map<string, string>();
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly adds: RegExp,
    /** The keys with random values, by the name of a generated Secret. */
    private readonly generated: ReadonlyMap<string, readonly string[]>,
  ) {}

  snapshot(live: readonly KubeObject[], status: JsonObject): Snapshot {
    const objects = live.map((object) => [`${object.kind}/${object.metadata.name}`, this.trim(object)] as const);
    for (const [name, object] of objects) {
      const paths = [
        ['metadata', 'uid'],
        ['spec', 'clusterIP'],
      ];
      if (object.kind === 'Secret')
        paths.push(...(this.generated.get(object.metadata.name) ?? []).map((key) => ['data', key]));
      for (const path of paths) this.label(valueAt(object, path), `${path.at(-1)} of ${name}`);
    }
    // Node ports are numbers, too short to be looked for elsewhere.
    const text = JSON.stringify({ objects: Object.fromEntries(objects), status }, (key, value) =>
      key === 'nodePort' || key === 'healthCheckNodePort' ? '<node port>' : value,
    );
    const longestFirst = [...this.labels].sort(([a], [b]) => b.length - a.length);
    return JSON.parse(longestFirst.reduce((result, [value, label]) => result.replaceAll(value, label), text));
  }

  private label(value: unknown, what: string): void {
    if (typeof value !== 'string' || value === 'None' || value === '' || this.labels.has(value)) return;
    const count = (this.counts.get(what) ?? 0) + 1;
    this.counts.set(what, count);
    this.labels.set(value, `<${what} #${count}>`);
  }

  private trim({ metadata, status: _, ...body }: KubeObject): KubeObject {
    const own = (map: Record<string, string> = {}): Record<string, string> =>
      Object.fromEntries(Object.entries(map).filter(([key]) => !this.adds.test(key) && !KUBERNETES_ADDS.test(key)));
    const { name, namespace, uid, labels, annotations, deletionTimestamp, finalizers = [] } = metadata;
    const kept = {
      name,
      namespace,
      uid,
      labels: own(labels),
      annotations: own(annotations),
      deletionTimestamp,
      finalizers: finalizers.filter((each) => !this.adds.test(each)),
    };
    if (body.kind !== 'Secret') return { ...body, metadata: kept };
    const data = Object.entries(body.data ?? {}).map(([key, value]) => [key, Buffer.from(value, 'base64').toString()]);
    return { ...body, metadata: kept, data: Object.fromEntries(data) };
  }
}

/** Where two values differ, one line each. */
export function differences(expected: unknown, actual: unknown, path = ''): string[] {
  const isNested = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
  if (!isNested(expected) || !isNested(actual) || Array.isArray(expected) !== Array.isArray(actual)) {
    const show = (value: unknown): string => JSON.stringify(value)?.slice(0, 120) ?? 'nothing';
    return expected === actual ? [] : [`${path}: expected ${show(expected)}, found ${show(actual)}`];
  }
  const keys = new Set([...Object.keys(expected), ...Object.keys(actual)]);
  return [...keys].flatMap((key) => differences(expected[key], actual[key], path ? `${path}.${key}` : key));
}
