// What a chart's source shows without rendering it.
import { createHash } from 'node:crypto';
import { cached } from './cache.js';
import { CRD, filesOf, TEMPLATE } from './files.js';
import type { LocalChart } from './source.js';

export interface Uses {
  /** Of its files' contents, so it is the same on every machine. */
  readonly digest: string;
  readonly capabilities: boolean;
  readonly lookup: boolean;
  /** The API groups that it may ask about. */
  readonly groups: readonly string[];
}

/** The groups of all that looks like an API version. */
export function groupsIn(text: string): string[] {
  return Array.from(text.matchAll(/(?<![-.\w])([-.a-z\d]+)\/v\d/g), ([, group = '']) => group);
}

export function usesOf(chart: LocalChart): Uses {
  return cached(['uses', chart.stamp], () => {
    const files = [...filesOf(chart)];
    const digest = createHash('sha256');
    for (const [path, bytes] of files) digest.update(`${path}\0${bytes.length}\0`).update(bytes);
    const textOf = (isWanted: (path: string) => boolean): string =>
      files.flatMap(([path, bytes]) => (isWanted(path) ? bytes.toString() : [])).join('\n');
    const templates = textOf((path) => TEMPLATE.test(path));
    return {
      digest: digest.digest('hex'),
      capabilities: templates.includes('.Capabilities'),
      lookup: /\blookup ["$.(]/.test(templates),
      groups: [...new Set(groupsIn(textOf((path) => !CRD.test(path) && !path.endsWith('.md'))))],
    };
  });
}
