import type { Path } from '@trivet/core';
import { isPlainObject, valueAt } from '@trivet/core/data';
import { pathOf } from '../paths.js';
import { parseValues, readYamlFile } from '../yaml/read.js';
import { withValue } from './fields.js';
import { remembered } from './program/cache.js';
import { filesOf } from './program/files.js';
import type { LocalChart } from './program/source.js';

/** As Helm merges its values files. A `null` stays, since it is what removes a default of the chart. */
export function mergeValues(base: unknown, over: unknown): unknown {
  if (over === undefined) return base;
  if (!isPlainObject(base) || !isPlainObject(over)) return over;
  const fields = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(over)) fields.set(key, mergeValues(fields.get(key), value));
  return Object.fromEntries(fields);
}

export function readValuesFiles(files: readonly string[], folder: string): unknown {
  const paths = files.map((file) => pathOf(file, folder));
  return paths.map((path) => parseValues(readYamlFile(path), path)).reduce<unknown>(mergeValues, {});
}

/** Two sets, to see where a chart puts them. They are digits, which pass for a name as well as for a port. */
const FIRST_PLACEHOLDERS = { one: 41_000, other: 52_000 };

/** The chart's default at a path, which tells the type that its schema wants there. */
function defaultAt(chart: LocalChart, path: Path): unknown {
  const text = filesOf(chart).get('values.yaml');
  return (
    text &&
    valueAt(
      remembered(['defaults', chart.stamp], () => parseValues(text, 'values.yaml')),
      path,
    )
  );
}

/** The values with a placeholder at each of these paths. */
export function withPlaceholders(
  chart: LocalChart,
  values: unknown,
  paths: readonly Path[],
  set: keyof typeof FIRST_PLACEHOLDERS,
): unknown {
  let result = values;
  for (const [index, path] of paths.entries()) {
    const number = FIRST_PLACEHOLDERS[set] + index;
    result = withValue(result, path, typeof defaultAt(chart, path) === 'number' ? number : String(number));
  }
  return result;
}
