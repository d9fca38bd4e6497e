import { fileURLToPath } from 'node:url';
import { loadComposition } from '@trivet/compiler';
import type { Composition } from '@trivet/core';
import { storedSchemaOf, withCurrentNames } from '@trivet/core/schema';
import { exportedComposition } from '@trivet/core/tracing';
import { CliError } from './errors.js';
import type { Schema } from './set.js';
import { readOverrides, readValues, type ValueFlags } from './values.js';

/** A file in a folder with nothing installed still finds the packages that the command line has. */
export const loadOptions = { fallback: fileURLToPath(new URL('../..', import.meta.url)) };

/** The composition that a file default-exports. */
export async function load(file: string): Promise<Composition> {
  return exportedComposition(await loadComposition(file, loadOptions), file);
}

export interface InstanceFlags extends ValueFlags {
  readonly name: string | undefined;
  readonly namespace: string | undefined;
  readonly reuseValues?: boolean;
}

export interface LoadedInstance {
  readonly composition: Composition;
  /** The namespace is absent unless it was given, so that a command can fall back on the context's. */
  readonly instance: {
    readonly name: string;
    readonly namespace: string | undefined;
    readonly spec: unknown;
    /** In the place of the spec, if that builds on the stored values. */
    readonly reuseValues?: (stored: unknown) => unknown;
  };
}

/** A file's composition, and the instance that `instanceFlags` describe. */
export async function loadInstance(file: string, flags: InstanceFlags): Promise<LoadedInstance> {
  const composition = await load(file);
  const { definition } = composition;
  const override = await readOverrides(flags, storedSchemaOf(definition) as Schema);
  const reuseValues = (stored: unknown): unknown => override(withCurrentNames(definition, stored));
  const values = flags.reuseValues ? { spec: {}, reuseValues } : { spec: override({}) };
  const name = flags.name ?? definition.kind.toLowerCase();
  return { composition, instance: { name, namespace: flags.namespace, ...values } };
}

export const hasValues = ({ values, set, setString }: ValueFlags): boolean =>
  values.length + set.length + setString.length > 0;

export interface Sources {
  readonly compositions: readonly Composition[];
  /** Real specs, for the branches that made-up ones miss. */
  readonly specs: readonly unknown[];
}

/** Compositions for a command that is about kinds, not instances, and takes values only as an example. */
export async function loadSources(files: readonly string[], flags: ValueFlags): Promise<Sources> {
  if (hasValues(flags) && files.length > 1) {
    throw new CliError('usage', 'Values belong to one composition.', 'Give one FILE at a time.');
  }
  const compositions: Composition[] = [];
  const specs: unknown[] = [];
  for (const file of files) {
    const composition = await load(file);
    compositions.push(composition);
    if (hasValues(flags)) specs.push(await readValues(flags, storedSchemaOf(composition.definition) as Schema));
  }
  return { compositions, specs };
}
