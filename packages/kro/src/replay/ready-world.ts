import type { JsonObject, JsonSchema } from '@trivet/core';
import type { Declaration, Graph, World } from '@trivet/core/backend';
import { READY } from '@trivet/core/readiness';
import { schemaAt } from '@trivet/core/schema';
import { referencesIn } from '@trivet/core/tracing';
import { type Path, valueAt } from '@trivet/tracking';
import { schemaOf } from '../rgd/schemas.js';

/** A made-up value for a field of a live object. */
function madeUp(schema: JsonSchema | undefined, depth = 0): unknown {
  if (schema?.type === 'array') return depth > 4 ? [] : [madeUp(schema.items, depth + 1)];
  if (schema?.type !== 'object')
    return schema?.type === 'boolean' || (schema?.type === 'integer' || schema?.type === 'number' ? 2 : 'bGl2ZQ==');
  const fields = depth > 4 ? [] : Object.entries(schema.properties ?? { key: schemaAt(schema, ['']) });
  return Object.fromEntries(fields.map(([key, field]) => [key, madeUp(field, depth + 1)]));
}

/** A world in which everything is ready and has each field that the graph reads. */
export function readyWorld(graph: Graph): World {
  const kindOf = (declaration: Declaration): string =>
    declaration.role === 'extension' ? '' : `${declaration.type.kind} ${Reflect.get(declaration, 'many')}`;
  const objects: Record<string, unknown> = {};
  const edges = [...graph.dependencies].flatMap(([id, sources]) => (sources.length > 0 ? graph.edgesOf(id) : []));
  const reads = [...edges, ...referencesIn(graph.status)].filter(({ cause }) => cause === 'read');
  for (const { source, path } of reads) {
    const declaration = graph.declarations.get(source) as Declaration;
    const schema = Reflect.get(declaration, 'many')
      ? { type: 'array', items: schemaOf(declaration) }
      : (schemaOf(declaration) ?? { type: 'object' });
    const steps: Path = [kindOf(declaration), ...(path.at(-1) === 'length' ? path.slice(0, -1) : path)];
    let parent: unknown = objects;
    for (const [index, key] of steps.entries()) {
      if (typeof parent !== 'object' || parent === null) break;
      const field = schemaAt(schema, steps.slice(1, index + 1));
      if (valueAt(parent, [key]) === undefined)
        Reflect.set(
          parent,
          key,
          index === steps.length - 1 || field ? madeUp(field, index === steps.length - 1 ? 0 : 5) : {},
        );
      else if (index === steps.length - 1 && field?.type === 'object')
        Reflect.set(parent, key, { ...(madeUp(field) as object), ...(valueAt(parent, [key]) as object) });
      parent = valueAt(parent, [key]);
    }
  }
  return {
    observe: ({ declaration }) => (objects[kindOf(declaration)] ?? {}) as JsonObject,
    verdict: () => READY,
    ignoreOrder: true,
  };
}
