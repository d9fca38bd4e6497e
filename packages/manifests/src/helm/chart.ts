import { existsSync } from 'node:fs';
import { scope, TrivetError } from '@trivet/core';
import { Masker } from '@trivet/core/kubernetes';
import { maskedError, secretsOfSpec } from '@trivet/core/secrets';
import { activeTracer, defaultName } from '@trivet/core/tracing';
import { declareEntries, entriesOf, type ManifestSet, type SetOptions } from '../declare.js';
import { obtain } from '../embed.js';
import { requireKnown } from '../known.js';
import { callerFolder, pathOf } from '../paths.js';
import { type ParsedManifest, parseManifests } from '../yaml/read.js';
import { toYaml } from '../yaml/write.js';
import { type HookPolicy, stagesOf } from './hooks.js';
import { template, USE_FLUX } from './template.js';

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
  /** Plain data: nothing Pending. */
  readonly values?: object | undefined;
  /** `<instance>-<id path>` by default. */
  readonly releaseName?: string | undefined;
  /**
   * A chart with hooks is refused by default. `skip` leaves them out. `include` makes resources of the install and
   * upgrade hooks, ordered before and after the others. Tests are always left out.
   */
  readonly hooks?: HookPolicy | undefined;
  /** Whether to declare the CRDs in the chart's `crds` folder. True by default. */
  readonly includeCrds?: boolean | undefined;
  /** What the chart sees as `.Capabilities`, since no cluster is asked. The version is 1.34.0 by default. */
  readonly kubeVersion?: string | undefined;
  readonly apiVersions?: readonly string[] | undefined;
}

const adviceFor = (field: string): string =>
  field === 'releaseName' || field === 'namespace'
    ? `Give releaseName and namespace as fixed text, or ${USE_FLUX}.`
    : `Render with fixed values and set the field with edit, or ${USE_FLUX}.`;

/** The name and the namespace that a resource with this id would get. For kro they are Pending. */
function defaultsFor(id: string): { name: string; namespace: string | undefined } {
  const tracer = activeTracer('helmChart');
  const [name, namespace] = [
    defaultName(tracer.self.name, [...tracer.steps, tracer.step(id)]),
    tracer.self.namespace,
  ].map((expr) => (expr.kind === 'literal' ? expr.value : tracer.produce(expr)));
  return { name: name as string, namespace: namespace as string | undefined };
}

function locateChart(chart: string, { repo, version }: ChartOptions, id: string): string {
  const remote = repo !== undefined || /^(oci|https?):\/\//.test(chart);
  if (!remote) {
    const path = pathOf(chart, callerFolder());
    if (existsSync(path)) return path;
    const fix = 'Check the path. For a chart from a repository, give its name with repo and version.';
    throw new TrivetError('helm-failed', `${path} does not exist.`, { fix, id });
  }
  if (version !== undefined || /^http|[:@][^/]+$/.test(chart)) return chart;
  const problem = `Without a version, ${chart} would change whenever its authors publish.`;
  throw new TrivetError('unsteady-chart', problem, { fix: 'Give version.', id });
}

/** Errors then name the template, and count lines in what it rendered. What Helm says before the first is no YAML. */
const parseOutput = (output: string): ParsedManifest[] =>
  output
    .split(/^---\n(?=# Source: )/m)
    .slice(1)
    .flatMap((text) => parseManifests(text, `${/^# Source: (.+)/.exec(text)?.[1] ?? 'the chart'} (rendered)`));

/**
 * Renders a chart with the `helm` program (`TRIVET_HELM`, or else from `PATH`), and declares its objects as `manifests`
 * does. Trivet owns them: there is no Helm release. Refuses a chart that renders differently each time.
 *
 * @example
 * const cache = helmChart('cache', { chart: './charts/redis', values: { replicaCount: spec.replicas } });
 */
export function helmChart(id: string, options: ChartOptions): ManifestSet {
  const usual = defaultsFor(id);
  const {
    repo,
    version,
    values = {},
    kubeVersion = '1.34.0',
    apiVersions = [],
    includeCrds = true,
    hooks = 'refuse',
  } = options;
  const { releaseName = usual.name, namespace = usual.namespace } = options;
  const chart = options.chart instanceof URL ? options.chart.href : options.chart;
  const inputs = { values, chart, repo, version, releaseName, namespace, kubeVersion, apiVersions, includeCrds, hooks };
  requireKnown(inputs, id, adviceFor);
  if (namespace === undefined) {
    const problem = 'A cluster-scoped composition has no namespace to give this chart.';
    throw new TrivetError('missing-namespace', problem, { fix: 'Give namespace.', id });
  }

  const flags = [
    ...Object.entries({ namespace, repo, version, 'kube-version': kubeVersion, 'include-crds': includeCrds }),
    ...apiVersions.map((each) => ['api-versions', each]),
  ].flatMap(([flag, value]) => (value === undefined ? [] : `--${flag}=${value}`));
  const settings = { flags, releaseName, values: toYaml(values) };
  const parsed = obtain({ id, source: chart, settings }, () => {
    const helm = process.env.TRIVET_HELM || 'helm';
    try {
      return parseOutput(template({ ...settings, helm, chart: locateChart(chart, options, id) }, id));
    } catch (error) {
      // A chart's own checks quote its values.
      const masker = new Masker();
      masker.conceal(secretsOfSpec({}, values));
      throw maskedError(error, masker);
    }
  });
  const stages = stagesOf(entriesOf(parsed, options), hooks, id);

  return scope(id, () => {
    const sets: ManifestSet[] = [];
    for (const stage of stages) {
      const dependsOn = sets.at(-1);
      const set = declareEntries(stage, { ...options, namespace }, ({ metadata }) => ({
        dependsOn,
        keep: metadata.annotations?.['helm.sh/resource-policy'] === 'keep',
      }));
      sets.push(set);
    }
    return Object.fromEntries(sets.flatMap((set) => Object.entries(set)));
  });
}
