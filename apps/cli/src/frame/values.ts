import { buffer } from 'node:stream/consumers';
import { mergePatch } from '@trivet/core/data';
import { CliError } from './errors.js';
import { assign, type Schema } from './set.js';

export interface ValueFlags {
  readonly values: readonly string[];
  readonly set: readonly string[];
  readonly setString: readonly string[];
}

/** The spec that `-f`, `--set` and `--set-string` describe. Files merge as in Helm. The composition validates it. */
export async function readValues({ values, set, setString }: ValueFlags, schema: Schema): Promise<unknown> {
  if (values.filter((file) => file === '-').length > 1) {
    throw new CliError('usage', 'Standard input can be read only once.', 'Give "-f -" once.');
  }
  let spec: unknown = {};
  for (const file of values) {
    const { parseValues, readYamlFile } = await import('@trivet/manifests/yaml');
    const content = file === '-' ? await buffer(process.stdin) : readYamlFile(file);
    spec = mergePatch(spec, parseValues(content, file === '-' ? 'stdin' : file));
  }
  for (const text of set) spec = assign(spec, text, schema);
  for (const text of setString) spec = assign(spec, text, schema, { literal: true });
  return spec;
}
