import { type Composition, type Instance, type JsonObject, type Manifest, TrivetError, uniqueName } from '@trivet/core';
import { instanceManifest } from '@trivet/core/backend';
import { parseSpec } from '@trivet/core/schema';
import { recipeOf } from '@trivet/core/tracing';
import { type Compiled, compile } from './compile.js';
import type { KroResource } from './rgd/resource.js';

export interface Rgd extends Manifest {
  spec: { schema: JsonObject; resources: KroResource[] };
}

export interface RgdOptions {
  /** The name of the definition. By default the kind in lower case, a dot and the group, shortened if that is too long. */
  readonly name?: string | undefined;
}

/** kro puts the name of a definition into labels. */
const LONGEST_NAME = 63;

export function nameOf(composition: Composition, given: string | undefined): string {
  const { apiVersion, kind } = recipeOf(composition).definition;
  const usual = `${kind.toLowerCase()}.${apiVersion.split('/')[0]}`;
  if (given === undefined) return usual.length > LONGEST_NAME ? uniqueName(usual) : usual;
  if (given.length <= LONGEST_NAME) return given;
  const problem = `kro allows ${LONGEST_NAME} characters in the name of a definition, and this has ${given.length}.`;
  throw new TrivetError('invalid-name', problem, { fix: 'Choose a shorter one.', source: undefined });
}

export const rgdOf = (name: string, { spec }: Compiled): Rgd => ({
  apiVersion: 'kro.run/v1alpha1',
  kind: 'ResourceGraphDefinition',
  metadata: { name },
  spec,
});

/**
 * The ResourceGraphDefinition of a composition, for kro 0.9.3 without feature gates.
 *
 * Ordinary operators on the spec compile only if the composition was loaded by the compiler, as `emitFile` does.
 * Whatever kro cannot match is refused with a `TrivetError`.
 *
 * @example
 * ```ts
 * import { compose } from '@trivet/core';
 * import { configMap } from '@trivet/kinds';
 * import { toRgd } from '@trivet/kro';
 * import { z } from 'zod';
 *
 * const definition = { apiVersion: 'example.com/v1', kind: 'Note', spec: z.object({ text: z.string() }) };
 * const Note = compose(definition, ({ text }) => void configMap('note', { data: { text } }));
 * console.log(toRgd(Note).metadata.name); // note.example.com
 * ```
 */
export function toRgd(composition: Composition, { name }: RgdOptions = {}): Rgd {
  return rgdOf(nameOf(composition, name), compile(composition));
}

/**
 * The RGD of the composition that `file` default-exports. `fallback` is a folder in which to find missing packages.
 *
 * @example
 * ```ts
 * import { emitFile } from '@trivet/kro';
 *
 * const rgd = await emitFile('app.ts');
 * console.log(rgd.spec.resources.map(({ id }) => id));
 * ```
 */
export async function emitFile(file: string, options: RgdOptions & { readonly fallback?: string } = {}): Promise<Rgd> {
  const { loadComposition } = await import('@trivet/compiler');
  return toRgd(await loadComposition<Composition>(file, options), options);
}

/**
 * An instance of a composition's kind. The spec is validated and then left as given: the cluster adds the defaults.
 *
 * @example
 * ```ts
 * import { compose } from '@trivet/core';
 * import { configMap } from '@trivet/kinds';
 * import { toInstance } from '@trivet/kro';
 * import { z } from 'zod';
 *
 * const definition = { apiVersion: 'example.com/v1', kind: 'Note', spec: z.object({ text: z.string() }) };
 * const Note = compose(definition, ({ text }) => void configMap('note', { data: { text } }));
 * console.log(toInstance(Note, { name: 'greeting', spec: { text: 'Hello' } }));
 * ```
 */
export function toInstance(composition: Composition, instance: Instance): Manifest {
  const { spec = {} } = instance;
  parseSpec(recipeOf(composition).definition, spec);
  return instanceManifest(composition, instance);
}
