import { buffer } from 'node:stream/consumers';
import { CliError } from './errors.js';
import { assign, type Schema } from './set.js';

export interface ValueFlags {
  readonly values: readonly string[];
  readonly set: readonly string[];
  readonly setString: readonly string[];
}

/** The spec that `-f`, `--set` and `--set-string` describe. The composition validates it. */
export async function readValues({ values, set, setString }: ValueFlags, schema: Schema): Promise<unknown> {
  if (values.filter((file) => file === '-').length > 1) {
    throw new CliError('usage', 'Standard input can be read only once.', 'Give "-f -" once.');
  }
  let spec: unknown = {};
  for (const file of values) {
    const { parseValues, readYamlFile } = await import('@trivet/manifests/yaml');
    const content = file === '-' ? await buffer(process.stdin) : readYamlFile(file);
    spec = merge(spec, parseValues(content, file === '-' ? 'stdin' : file));
  }
  for (const text of set) spec = assign(spec, text, schema);
  for (const text of setString) spec = assign(spec, text, schema, { literal: true });
  return spec;
}

/** As in Helm: maps merge, anything else replaces, and null removes. */
function merge(base: unknown, overlay: unknown): unknown {
  if (!isMap(overlay)) return overlay;
  const entries = new Map(Object.entries(isMap(base) ? base : {}));
  for (const [key, value] of Object.entries(overlay)) {
    if (value === null) entries.delete(key);
    else entries.set(key, merge(entries.get(key), value));
  }
  return Object.fromEntries(entries);
}

const isMap = (value: unknown): value is object => typeof value === 'object' && value !== null && !Array.isArray(value);
