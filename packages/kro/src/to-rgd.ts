import { type Composition, type Instance, type JsonObject, type Manifest, TrivetError } from '@trivet/core';
import { instanceManifest } from '@trivet/core/backend';
import { formatPath } from '@trivet/core/data';
import { isClosed, jsonSchemaOf, parseSpec } from '@trivet/core/schema';
import { recipeOf } from '@trivet/core/tracing';
import { checkBySamples } from './replay/check.js';
import { hiddenCheckIn } from './rgd/hidden-checks.js';
import { checkLimits } from './rgd/limits.js';
import { checkNames } from './rgd/names.js';
import { Nodes } from './rgd/nodes.js';
import { type KroResource, resourceOf } from './rgd/resource.js';
import { SimpleSchemaWriter } from './rgd/simple-schema.js';
import { statusOf } from './rgd/status.js';
import { validationRules } from './rgd/validation.js';
import { traceSymbolic } from './symbolic/trace.js';

export interface Rgd extends Manifest {
  spec: { schema: JsonObject; resources: KroResource[] };
}

export interface RgdOptions {
  /** The name of the definition. By default the kind in lower case, a dot and the group. */
  readonly name?: string | undefined;
}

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
  const recipe = recipeOf(composition);
  const { definition, site } = recipe;
  const { apiVersion, kind, scope, printerColumns } = definition;
  const [group, version] = apiVersion.split('/');

  checkNames(recipe);
  const specSchema = jsonSchemaOf(definition.spec);
  const hidden = hiddenCheckIn(definition.spec);
  if (hidden) {
    const problem = `${formatPath(['spec', ...hidden])} has a custom check or transform, which kro cannot run.`;
    const fix = 'Say it with bounds or a pattern, or as an if with a throw in the body.';
    throw new TrivetError('unsupported-schema', problem, { fix, site });
  }
  if (!isClosed(specSchema)) {
    const problem = 'kro needs the spec to be an object with named fields.';
    throw new TrivetError('unsupported-schema', problem, { fix: 'Use z.object({ … }).', site });
  }

  const traced = traceSymbolic(recipe);
  checkLimits(traced.graph);
  const nodes = new Nodes(traced);
  const writer = new SimpleSchemaWriter(site, validationRules(nodes));
  const spec = writer.fields(specSchema);
  const resources = [...traced.graph.declarations.values()].flatMap((each) =>
    each.role === 'extension' ? [] : resourceOf(nodes, each),
  );
  const status = statusOf(nodes);
  checkBySamples(composition, traced);

  const schema = {
    group,
    apiVersion: version,
    kind,
    ...(scope === 'Cluster' && { scope }),
    spec,
    ...(Object.keys(writer.types).length > 0 && { types: writer.types }),
    ...(status && { status }),
    ...(printerColumns && { additionalPrinterColumns: printerColumns.map((column) => ({ ...column })) }),
  };
  const metadata = { name: name ?? `${kind.toLowerCase()}.${group}` };
  return { apiVersion: 'kro.run/v1alpha1', kind: 'ResourceGraphDefinition', metadata, spec: { schema, resources } };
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
