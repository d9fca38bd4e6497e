import type { JsonSchema } from '@trivet/core';
import { DEFINITIONS } from './generated/definitions.js';

type Definitions = Record<string, JsonSchema>;

let definitions: Definitions | undefined;

/** Replaces each `{ $ref }` below `node` with its definition, which makes recursive types cyclic. */
function link(node: Record<string, unknown>, table: Definitions): void {
  for (const key in node) {
    const value = node[key];
    if (typeof value !== 'object' || value === null) continue;
    if ('$ref' in value && typeof value.$ref === 'string') node[key] = table[value.$ref];
    else link(value as Record<string, unknown>, table);
  }
}

/** The schema of a built-in type. The definitions are one string until first use, in a bundle too. */
export function schemaOf(name: string): JsonSchema {
  if (!definitions) {
    definitions = JSON.parse(DEFINITIONS) as Definitions;
    link(definitions, definitions);
  }
  return definitions[name] as JsonSchema;
}
