import { fileURLToPath } from 'node:url';
import { loadComposition } from '@trivet/compiler';
import type { Composition } from '@trivet/core';
import { isComposition, jsonSchemaOf } from '@trivet/core/backend';
import { CliError } from './errors.js';
import type { Schema } from './set.js';
import { readValues, type ValueFlags } from './values.js';

/** A file in a folder with nothing installed still finds the packages that the command line has. */
export const loadOptions = { fallback: fileURLToPath(new URL('../..', import.meta.url)) };

/** The composition that a file default-exports. */
export async function load(file: string): Promise<Composition> {
  const exported = await loadComposition<unknown>(file, loadOptions);
  if (isComposition(exported)) return exported;
  const message = `The default export of ${file} is not a composition.`;
  throw new CliError('invalid-composition', message, 'Write export default compose(…).');
}

export interface InstanceFlags extends ValueFlags {
  readonly name: string | undefined;
  readonly namespace: string | undefined;
}

export interface LoadedInstance {
  readonly composition: Composition;
  /** The namespace is absent unless it was given, so that a command can fall back on the context's. */
  readonly instance: { readonly name: string; readonly namespace: string | undefined; readonly spec: unknown };
}

/** A file's composition, and the instance that `instanceFlags` describe. */
export async function loadInstance(file: string, flags: InstanceFlags): Promise<LoadedInstance> {
  const composition = await load(file);
  const { kind, spec: schema } = composition.definition;
  const spec = await readValues(flags, jsonSchemaOf(schema) as Schema);
  return { composition, instance: { name: flags.name ?? kind.toLowerCase(), namespace: flags.namespace, spec } };
}
