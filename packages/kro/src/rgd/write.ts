import type { JsonObject } from '@trivet/core';
import type { Recipe } from '@trivet/core/tracing';
import type { SymbolicGraph } from '../symbolic/trace.js';
import { checkLimits } from './limits.js';
import { Nodes } from './nodes.js';
import { type KroResource, resourceOf } from './resource.js';
import { SimpleSchemaWriter } from './simple-schema.js';
import { checkSize } from './size.js';
import { statusOf } from './status.js';
import { validationOf } from './validation.js';

export interface RgdSpec extends JsonObject {
  schema: JsonObject;
  resources: KroResource[];
}

/** The `spec` of the definition for a traced composition. */
export function writeSpec({ definition, site }: Recipe, traced: SymbolicGraph): RgdSpec {
  const { graph } = traced;
  checkLimits(graph);
  const nodes = new Nodes(traced);
  const { rules, guards } = validationOf(nodes);
  const writer = new SimpleSchemaWriter(site, rules);
  const spec = writer.fields(traced.schema);

  const resources: KroResource[] = [];
  for (const declaration of graph.declarations.values()) {
    if (declaration.role === 'extension') continue;
    // Every other resource waits for one of those that wait for none.
    const isFirst = graph.dependencies.get(declaration.id)?.length === 0;
    const resource = resourceOf(nodes, declaration, isFirst ? guards : []);
    checkSize(resource, declaration.id, declaration.site);
    resources.push(resource);
  }
  const status = statusOf(nodes);
  checkSize(status, undefined, site, ['status']);

  const { apiVersion, kind, scope, printerColumns } = definition;
  const [group, version] = apiVersion.split('/');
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
  return { schema, resources };
}
