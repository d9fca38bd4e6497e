import type { Composition, JsonSchema, Manifest } from '@trivet/core';
import { groupOf } from '@trivet/core/kubernetes';
import { jsonSchemaOf, specSchemaOf } from '@trivet/core/schema';
import type { PipelineOptions } from '../options.js';
import { structuredStatusSchema } from '../pipeline/diagnose.js';
import { XRD } from './existing-xrd.js';
import { definitionName, namesOf } from './names.js';
import { structural } from './structural.js';
import { type SurveyOptions, survey } from './survey.js';

/**
 * The CompositeResourceDefinition of a composition. Throws if the composition does something that Crossplane cannot.
 * Give it the same options as `toComposition`.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { toXrd } from '@trivet/crossplane';
 *
 * export const definition = (app: Composition) => toXrd(app, { structuredStatus: true });
 * ```
 */
export function toXrd(composition: Composition, options: PipelineOptions & SurveyOptions = {}): Manifest {
  const { statusFields } = survey(composition, options);
  const { definition } = composition;
  const { apiVersion, scope, printerColumns, formerVersions = [] } = definition;

  // Crossplane copies only the properties of `spec` and `status` into the CRD, so each status field must be named.
  const open = { 'x-kubernetes-preserve-unknown-fields': true };
  const declared: JsonSchema = definition.status ? structural(jsonSchemaOf(definition.status), { rules: false }) : open;
  const properties = {
    ...Object.fromEntries([...statusFields].map((field) => [field, { ...open, nullable: true }])),
    ...declared.properties,
    ...(options.structuredStatus && { trivet: structuredStatusSchema() }),
  };
  const { additionalProperties, default: _, ...spec } = structural(specSchemaOf(definition), { rules: true });

  const version = {
    name: apiVersion.split('/')[1],
    served: true,
    referenceable: true,
    additionalPrinterColumns: printerColumns,
    schema: {
      openAPIV3Schema: {
        type: 'object',
        properties: {
          spec: { ...spec, ...(additionalProperties ? open : {}) },
          status: { type: 'object', ...declared, additionalProperties: undefined, properties },
        },
      },
    },
  };
  const former = formerVersions.map((name) => ({ ...version, name, referenceable: false }));
  const xrd = {
    ...XRD,
    metadata: { name: definitionName(definition) },
    spec: { group: groupOf(apiVersion), names: namesOf(definition), scope, versions: [version, ...former] },
  };
  return JSON.parse(JSON.stringify(xrd));
}
