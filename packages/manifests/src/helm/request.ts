// What a call of `helmChart` asks for, as plain data.
import { type Path, TrivetError } from '@trivet/core';
import { formatPath } from '@trivet/core/data';
import { activeTracer, defaultName, knownSoFar } from '@trivet/core/tracing';
import { type ChartOptions, checkKeys, checkPolicy, type HookPolicy, USE_FLUX } from './options.js';
import type { ChartName } from './program/source.js';

export interface ChartRequest extends ChartName {
  readonly releaseName: string;
  readonly namespace: string;
  readonly valuesFiles: readonly string[];
  /** With `null` at each of `livePaths`. */
  readonly values: unknown;
  readonly livePaths: readonly Path[];
  readonly hooks: HookPolicy;
  readonly includeCrds: boolean;
  readonly cluster: boolean;
  readonly kubeVersion: string | undefined;
  readonly apiVersions: readonly string[];
}

function notKnown(path: Path, id: string): TrivetError {
  const problem = `${formatPath(path)} is not known while the body runs. For kro, nothing about the instance is.`;
  const isName = path[0] === 'releaseName' || path[0] === 'namespace';
  const advice = isName
    ? 'Give releaseName and namespace as fixed text'
    : 'Render with fixed values and set the field with edit';
  return new TrivetError('pending-misuse', problem, { fix: `${advice}, or ${USE_FLUX}.`, id });
}

/** The name and the namespace that a resource with this id would get. For kro they are Pending. */
function defaultsFor(id: string): unknown[] {
  const tracer = activeTracer('helmChart');
  const exprs = [defaultName(tracer.self.name, [...tracer.steps, tracer.step(id)]), tracer.self.namespace];
  return exprs.map((expr) => (expr.kind === 'literal' ? expr.value : tracer.produce(expr)));
}

const textOf = (location: string | URL): string => (location instanceof URL ? location.href : location);

export function readRequest(id: string, options: ChartOptions): ChartRequest {
  checkKeys(options, id);
  const tracer = activeTracer('helmChart');
  const livePaths: Path[] = [];
  const unknown = (path: Path): null => {
    const [option, ...inValues] = path;
    if (option !== 'values' || inValues.length === 0 || tracer.symbolic) throw notKnown(path, id);
    livePaths.push(inValues);
    return null;
  };

  // Defaults are put in afterwards: when a body is replayed, a Pending looks as if it had not been given.
  const { values, repo, version, releaseName, namespace, kubeVersion, apiVersions, includeCrds, hooks, cluster } =
    options;
  const valuesFiles = [options.valuesFiles ?? []].flat().map(textOf);
  const chart = textOf(options.chart);
  const inputs = {
    values,
    chart,
    repo,
    version,
    valuesFiles,
    releaseName,
    namespace,
    kubeVersion,
    apiVersions,
    includeCrds,
    hooks,
    cluster,
  };
  const given = knownSoFar(tracer, inputs, unknown) as Partial<ChartRequest> & ChartName;
  if (typeof given.chart !== 'string') {
    throw new TrivetError('invalid-value', 'helmChart needs a chart.', {
      fix: "Write helmChart(id, { chart: './charts/web' }).",
      id,
    });
  }

  const [usualName, usualNamespace] = defaultsFor(id);
  const names = { releaseName: given.releaseName ?? usualName, namespace: given.namespace ?? usualNamespace };
  const known = knownSoFar(tracer, names, unknown) as Pick<ChartRequest, 'releaseName' | 'namespace'>;
  if (known.namespace === undefined) {
    const problem = 'A cluster-scoped composition has no namespace to give this chart.';
    throw new TrivetError('missing-namespace', problem, { fix: 'Give namespace.', id });
  }
  checkPolicy(given.hooks ?? 'run', id);
  return {
    ...given,
    ...known,
    livePaths,
    valuesFiles: given.valuesFiles ?? [],
    values: given.values ?? {},
    hooks: given.hooks ?? 'run',
    includeCrds: given.includeCrds ?? true,
    cluster: given.cluster ?? false,
    kubeVersion: given.kubeVersion,
    apiVersions: given.apiVersions ?? [],
  };
}
