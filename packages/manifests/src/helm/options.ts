import { TrivetError } from '@trivet/core';
import { didYouMean, suggest } from '@trivet/core/data';
import { warn } from '@trivet/core/tracing';
import type { SetOptions } from '../declare.js';

/** What becomes of a chart's hooks. Its tests are always left out. */
export type HookPolicy = 'run' | 'refuse' | 'skip' | 'include';

export interface ChartOptions extends SetOptions {
  /**
   * A folder or archive, relative to the file that makes the call; an `oci://` reference; or the name of a chart in
   * `repo`.
   */
  readonly chart: string | URL;
  /** The URL of a chart repository. */
  readonly repo?: string | undefined;
  /** Required for a chart from a repository or a registry, unless its reference holds a tag or a digest. */
  readonly version?: string | undefined;
  /** Merged in order, as by `helm --values`. Their paths are relative to the file that makes the call. */
  readonly valuesFiles?: readonly (string | URL)[] | undefined;
  /** Merged over the files. On the direct back end they may be Pending, if they decide no object's name or existence. */
  readonly values?: object | undefined;
  /** `<instance>-<id path>` by default. */
  readonly releaseName?: string | undefined;
  /**
   * By default they `run` as under Helm, which only the direct back end can do. `skip` leaves them out, and `refuse`
   * refuses a chart that has any. `include` makes resources of the install and upgrade hooks, ordered before and after
   * the others. Tests are always left out.
   */
  readonly hooks?: HookPolicy | undefined;
  /** Whether to declare the CRDs in the chart's `crds` folder. True by default. */
  readonly includeCrds?: boolean | undefined;
  /** Lets the chart see the cluster that it is deployed to: `.Capabilities`, `lookup` and `.Release.IsUpgrade`. */
  readonly cluster?: boolean | undefined;
  /** What the chart sees as `.Capabilities`. Without `cluster`, the version is 1.34.0 by default. */
  readonly kubeVersion?: string | undefined;
  readonly apiVersions?: readonly string[] | undefined;
}

const KEYS: readonly (keyof ChartOptions)[] = [
  'chart',
  'repo',
  'version',
  'values',
  'valuesFiles',
  'releaseName',
  'namespace',
  'hooks',
  'includeCrds',
  'cluster',
  'kubeVersion',
  'apiVersions',
  'dependsOn',
  'filter',
  'optionsFor',
];

const POLICIES: readonly HookPolicy[] = ['run', 'refuse', 'skip', 'include'];

export const USE_FLUX = "let Flux install the chart, with helmRelease from '@trivet/kinds/flux'";

/** Refuses a key that is a slip for an option which is then missing, and warns of any other that is unknown. */
export function checkKeys(options: ChartOptions, id: string): void {
  const missing = KEYS.filter((key) => !(key in options));
  for (const key of Object.keys(options)) {
    if (KEYS.some((known) => known === key)) continue;
    const slip = didYouMean(key, missing);
    if (slip) throw new TrivetError('unknown-option', `helmChart has no option "${key}".`, { fix: slip, id });
    const problem = `helmChart has no option "${key}", so it is ignored.`;
    warn(new TrivetError('unknown-option', problem, { fix: suggest(key, KEYS), id }));
  }
}

export function checkPolicy(hooks: HookPolicy, id: string): void {
  if (POLICIES.includes(hooks)) return;
  const fix = suggest(String(hooks), POLICIES);
  throw new TrivetError('unknown-option', `hooks cannot be ${JSON.stringify(hooks)}.`, { fix, id });
}
