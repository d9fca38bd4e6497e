import { buffer } from 'node:stream/consumers';
import { mergePatch } from '@trivet/core/data';
import { CliError } from './errors.js';
import { assign, type Schema } from './set.js';

export interface ValueFlags {
  readonly values: readonly string[];
  readonly set: readonly string[];
  readonly setString: readonly string[];
}

/** Gives a function that lays `-f`, `--set` and `--set-string` over a spec. Files merge as in Helm. */
export async function readOverrides(
  { values, set, setString }: ValueFlags,
  schema: Schema,
): Promise<(base: unknown) => unknown> {
  if (values.filter((file) => file === '-').length > 1) {
    throw new CliError('usage', 'Standard input can be read only once.', 'Give "-f -" once.');
  }
  const patches: unknown[] = [];
  for (const file of values) {
    const { parseValues, readYamlFile } = await import('@trivet/manifests/yaml');
    const content = file === '-' ? await buffer(process.stdin) : readYamlFile(file);
    patches.push(parseValues(content, file === '-' ? 'stdin' : file));
  }
  return (base) => {
    let spec = base;
    for (const patch of patches) spec = mergePatch(spec, patch);
    for (const text of set) spec = assign(spec, text, schema);
    for (const text of setString) spec = assign(spec, text, schema, { literal: true });
    return spec;
  };
}

/** The spec that the flags describe by themselves. The composition validates it. */
export async function readValues(flags: ValueFlags, schema: Schema): Promise<unknown> {
  return (await readOverrides(flags, schema))({});
}
