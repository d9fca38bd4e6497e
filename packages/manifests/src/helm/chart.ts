import { scope, TrivetError } from '@trivet/core';
import { withSortedKeys } from '@trivet/core/data';
import { Masker } from '@trivet/core/kubernetes';
import { maskedError, secretsOfSpec } from '@trivet/core/secrets';
import { activeTracer } from '@trivet/core/tracing';
import type { ManifestSet } from '../declare.js';
import { obtain } from '../embed.js';
import { callerFolder } from '../paths.js';
import { type Chart, declareChart } from './declare-chart.js';
import { withLiveValues } from './live-values.js';
import type { ChartOptions } from './options.js';
import { offline, onCluster } from './outcome.js';
import { digestOf } from './program/cache.js';
import { locateChart } from './program/source.js';
import { usesOf } from './program/uses.js';
import { Rendering } from './rendering.js';
import { type ChartRequest, readRequest } from './request.js';
import { mergeValues, readValuesFiles, withPlaceholders } from './values.js';

const USUAL_KUBE_VERSION = '1.34.0';

type Rendered = Pick<Chart, 'objects' | 'madeUp' | 'unsteady' | 'digest' | 'live'>;

/** `masker` is told of the secret values, which a chart's own checks may quote. */
function renderChart(request: ChartRequest, given: unknown, scopeId: string, masker: Masker): Rendered {
  const { releaseName, namespace, kubeVersion, apiVersions, includeCrds, livePaths } = request;
  const { inquirer, notes } = activeTracer('helmChart');
  const folder = callerFolder();
  const chart = locateChart(request, folder);
  const fromFiles = readValuesFiles(request.valuesFiles, folder);
  const values = withPlaceholders(chart, mergeValues(fromFiles, request.values), livePaths, 'one');
  masker.conceal(secretsOfSpec({}, values));

  const capabilities = { kubeVersion: kubeVersion ?? USUAL_KUBE_VERSION, apiVersions };
  const rendering = new Rendering({
    chart,
    releaseName,
    namespace,
    values,
    ...capabilities,
    includeCrds,
    isUpgrade: false,
  });
  const setting = { id: scopeId, seesCluster: request.cluster, kubeVersion, apiVersions };
  const outcome = inquirer
    ? inquirer.ask(digestOf([rendering.key, setting]), (cluster) => onCluster(rendering, cluster, setting))
    : offline(rendering, setting);
  for (const note of outcome.notes) notes.add(`${scopeId}: ${note}`);

  const digest = digestOf([usesOf(chart).digest, withSortedKeys(values)]);
  const unsteady = outcome.rendering.slots().map(({ index }) => index);
  const rendered = { objects: outcome.objects, madeUp: outcome.madeUp, unsteady, digest };
  if (livePaths.length === 0) return rendered;
  const live = withLiveValues(outcome, { given, paths: livePaths, fromFiles });
  return { ...rendered, objects: live.objects, live };
}

/** In a bundle, which has no Helm, the objects come with the code. */
function obtainChart(id: string, request: ChartRequest, render: () => Rendered): Rendered {
  const { chart, valuesFiles, ...settings } = request;
  let rendered: Rendered | undefined;
  const objects = obtain({ id, source: [chart, ...valuesFiles], settings }, () => {
    rendered = render();
    return [...rendered.objects];
  });
  return rendered ?? { objects, madeUp: {}, unsteady: [], digest: '' };
}

/** The error at the line of the call, also if it arose while the body was not running. */
function placed(error: unknown, id: string): unknown {
  if (!(error instanceof TrivetError) || error.id !== undefined) return error;
  const { code, problem, fix, options, source } = error;
  const isInData = source !== undefined && !/\.[cm]?[jt]sx?$/.test(source.file);
  return new TrivetError(code, problem, { fix, options, id, ...(isInData && { source }) });
}

/**
 * Renders a chart with the `helm` program (`TRIVET_HELM`, or else from `PATH`), and declares its objects as `manifests`
 * does. Trivet owns them: there is no Helm release. A direct deploy runs the chart's hooks, and keeps what it makes up
 * at random. Other back ends refuse a chart that needs either.
 *
 * @example
 * const cache = helmChart('cache', { chart: './charts/redis', values: { replicaCount: spec.replicas } });
 */
export function helmChart(id: string, options: ChartOptions): ManifestSet {
  const request = readRequest(id, options);
  const { releaseName: name, namespace, hooks, cluster: seesCluster } = request;
  return scope(id, () => {
    const scopeId = activeTracer('helmChart').ids.at(-1) ?? id;
    const masker = new Masker();
    try {
      const rendered = obtainChart(id, request, () => renderChart(request, options.values, scopeId, masker));
      return declareChart({ ...rendered, name, namespace, seesCluster }, { ...options, id: scopeId, namespace, hooks });
    } catch (error) {
      throw maskedError(placed(error, scopeId), masker);
    }
  });
}
