import { type Composition, type Instance, type JsonObject, type Manifest, TrivetError } from '@trivet/core';
import { instanceManifest, trace } from '@trivet/core/backend';
import { recipeOf, SAMPLE_UID } from '@trivet/core/tracing';
import { type PipelineOptions, toInput } from '../options.js';
import { checkGraph } from '../refusals.js';
import { definitionName } from './names.js';

export const FUNCTION = { apiVersion: 'pkg.crossplane.io/v1', kind: 'Function' };

export const COMPOSITION = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' };

/** The name of the step that calls the function. */
export const STEP = 'trivet';

/** The kind of the instance as which a Function is installed. */
export const FUNCTION_INSTALLATION = 'CrossplaneFunction';

export interface FunctionName {
  /** The name of the Function that serves the composition. By default `function-` and the kind in lower case. */
  readonly functionName?: string | undefined;
}

export interface CompositionOptions extends PipelineOptions, FunctionName {
  /** Secrets that `stepCredential` reads, by the name that it gives. */
  readonly credentials?: Readonly<Record<string, { readonly namespace: string; readonly name: string }>> | undefined;
}

/**
 * The name of the Function for these options.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { functionNameOf } from '@trivet/crossplane';
 *
 * export const imageOf = (app: Composition) => `registry.example.com/${functionNameOf(app)}:v1`;
 * ```
 */
export function functionNameOf(composition: Composition, { functionName }: FunctionName = {}): string {
  const name = functionName ?? `function-${recipeOf(composition).definition.kind.toLowerCase()}`;
  if (/^function-[a-z0-9-]{0,53}[a-z0-9]$/.test(name)) return name;
  const fix = 'Choose "function-" and then lower-case letters, digits and dashes, 63 characters at most.';
  throw new TrivetError('invalid-name', `"${name}" cannot name a function.`, { fix, source: undefined });
}

/**
 * The Crossplane Composition: a pipeline of one step, which calls the function.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { toComposition } from '@trivet/crossplane';
 *
 * export const ordered = (app: Composition) => toComposition(app, { functionName: 'function-platform', usages: true });
 * ```
 */
export function toComposition(composition: Composition, options: CompositionOptions = {}): Manifest {
  const { definition } = recipeOf(composition);
  const input = toInput(options);
  const credentials = Object.entries(options.credentials ?? {}).map(([name, secret]) => ({
    name,
    source: 'Secret',
    secretRef: { namespace: secret.namespace, name: secret.name },
  }));
  const step = {
    step: STEP,
    functionRef: { name: functionNameOf(composition, options) },
    ...(input && { input: input as JsonObject }),
    ...(credentials.length > 0 && { credentials }),
  };
  return {
    ...COMPOSITION,
    metadata: { name: definitionName(definition) },
    spec: {
      compositeTypeRef: { apiVersion: definition.apiVersion, kind: definition.kind },
      mode: 'Pipeline',
      pipeline: [step],
    },
  };
}

/**
 * The Function that runs `image`, which `trivet crossplane push` makes.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { toFunction } from '@trivet/crossplane';
 *
 * export const runtime = (app: Composition) => toFunction(app, { image: 'registry.example.com/function-app:v1' });
 * ```
 */
export function toFunction(composition: Composition, options: FunctionName & { readonly image: string }): Manifest {
  if (!/^(localhost|[\w-]+[.:][\w.:-]+)\/[\w./-]+(:[\w.-]+|(:[\w.-]+)?@sha256:[\da-f]{64})$/.test(options.image)) {
    const fix = 'Crossplane has no default registry or tag. Write it as in registry.example.com/team/function-app:v1.';
    throw new TrivetError('invalid-option', `"${options.image}" is not a full image name.`, { fix, source: undefined });
  }
  return {
    ...FUNCTION,
    metadata: { name: functionNameOf(composition, options) },
    spec: { package: options.image },
  };
}

/**
 * One composite. Throws if the spec is not valid, or if Crossplane cannot do what the composition declares for it.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { toComposite } from '@trivet/crossplane';
 *
 * export const shop = (app: Composition) => toComposite(app, { name: 'shop', spec: { image: 'shop:1.4' } });
 * ```
 */
export function toComposite(composition: Composition, instance: Instance): Manifest {
  const graph = trace(composition, { uid: SAMPLE_UID, ...instance });
  const composite = instanceManifest(composition, instance);
  checkGraph(graph, composite.metadata.namespace);
  if (instance.name.length > 63) {
    const problem = 'Crossplane puts the name of a composite in a label, so it may have 63 characters.';
    throw new TrivetError('invalid-name', problem, { fix: 'Choose a shorter one.', source: undefined });
  }
  return composite;
}
