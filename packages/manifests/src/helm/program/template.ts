// One run of `helm template`.
import { isPlainObject } from '@trivet/core/data';
import { decodeBase64, isSecretKind } from '@trivet/core/kubernetes';
import { type ParsedManifest, parseManifests } from '../../yaml/read.js';
import { toYaml } from '../../yaml/write.js';
import { isTest } from '../hooks.js';
import { CRD, filesOf } from './files.js';
import { runHelm } from './helm.js';
import type { LocalChart } from './source.js';
import { inFolder, type Variant, type Variation, variantOf } from './variant.js';

/** All that Helm is told. */
export interface Invocation {
  readonly chart: LocalChart;
  readonly releaseName: string;
  readonly namespace: string;
  readonly values: unknown;
  readonly kubeVersion: string;
  readonly apiVersions: readonly string[];
  readonly includeCrds: boolean;
  readonly isUpgrade: boolean;
}

/** The path of an object's file within its chart. */
const pathInChart = ({ file }: ParsedManifest): string => file.slice(file.indexOf('/') + 1);

export const isFromCrdsFolder = (object: ParsedManifest): boolean => CRD.test(pathInChart(object));

/** Errors then name the template, and count lines in what it rendered. What Helm says before the first is no YAML. */
const parseOutput = (output: string): ParsedManifest[] =>
  output
    .split(/^---\n(?=# Source: )/m)
    .slice(1)
    .flatMap((text) => parseManifests(text, `${/^# Source: (.+)/.exec(text)?.[1] ?? 'the chart'} (rendered)`));

function run(invocation: Invocation, path: string, values: unknown): ParsedManifest[] {
  const { chart, releaseName, namespace, kubeVersion, apiVersions, includeCrds, isUpgrade } = invocation;
  const flags = [
    `--namespace=${namespace}`,
    `--kube-version=${kubeVersion}`,
    ...apiVersions.map((each) => `--api-versions=${each}`),
    `--include-crds=${includeCrds}`,
    `--is-upgrade=${isUpgrade}`,
    '--values=-',
  ];
  const output = runHelm(['template', ...flags, '--', releaseName, path], `render ${chart.name}`, toYaml(values));
  return parseOutput(output).filter((object) => !isTest(object));
}

/** Whether a replaced call has come out as text. */
function showsHelper({ manifest }: ParsedManifest): boolean {
  const encoded = isSecretKind(manifest) && isPlainObject(manifest.data) ? Object.values(manifest.data) : [];
  const texts = [JSON.stringify(manifest), ...encoded.map((value) => decodeBase64(String(value)))];
  return texts.some((text) => /include \\*"trivet\./.test(text));
}

/** The objects of a chart, without its tests. Those from its `crds` folders come last. */
export function template(invocation: Invocation, variations: readonly Variation[]): ParsedManifest[] {
  const { chart, values } = invocation;
  const files = filesOf(chart);
  function render(variant: Variant): ParsedManifest[] {
    if (!variant.isChanged) return run(invocation, chart.path, values);
    return inFolder([files, variant.files], (folder) => run(invocation, folder, variant.values));
  }

  const variant = variantOf(files, values, variations, true);
  let objects = render(variant);
  // What looked like a template in a value was meant for another program, such as Alertmanager, and must stay as it is.
  if (variant.isDataChanged && objects.some(showsHelper)) objects = render(variantOf(files, values, variations, false));
  return [...objects.filter((object) => !isFromCrdsFolder(object)), ...objects.filter(isFromCrdsFolder)];
}
