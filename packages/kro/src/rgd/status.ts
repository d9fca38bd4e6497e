import type { Json, JsonObject } from '@trivet/core';
import { referencesIn } from '@trivet/core/tracing';
import { type Expr, find, isAbsent, setField } from '@trivet/tracking';
import type { Printer } from '../cel/printer.js';
import { type Cel, dyn, embed, NEVER, ternary } from '../cel/syntax.js';
import { isScalar, itemType } from '../cel/types.js';
import type { Nodes } from './nodes.js';
import { mentioning } from './resource.js';

/** The declarations that a list reads with `orElse(…, undefined)`, to hold the items that are there. */
function optionalSources(list: Expr): string[] {
  if (list.kind !== 'array') return [];
  const optional = list.items.filter((item) => item.kind === 'orElse' && isAbsent(item.fallback));
  return optional.flatMap((item) => referencesIn(item)).map(({ source }) => source);
}

/**
 * kro leaves out a whole status field while any resource that it names is missing. So a list of those that exist is
 * right only if they come into being together: kro applies all resources that wait for the same ones in one pass.
 */
function checkOptionalItems({ traced: { graph } }: Nodes, printer: Printer, expr: Expr): void {
  const awaited = (id: string): string =>
    graph.declarations.get(id)?.role === 'resource' ? `${graph.dependencies.get(id)?.toSorted()}` : `external ${id}`;
  const uneven = find(expr, (node) => new Set(optionalSources(node).map(awaited)).size > 1);
  if (!uneven) return;
  printer.refuse(
    `kro would leave out a status list while any of ${[...new Set(optionalSources(uneven))].join(', ')} is missing, and they do not appear together.`,
    'Give each its own status field, or make them wait for the same resources.',
  );
}

function leaf(nodes: Nodes, printer: Printer, expr: Expr): string | undefined {
  checkOptionalItems(nodes, printer, expr);
  const value = printer.print(expr);
  if (value.type.kind === 'none') return undefined;
  // kro leaves out a field whose expression meets something missing, as a plain path does by itself.
  const isPath = expr.kind === 'member' && value.optional !== undefined;
  let cel: Cel = value.has && !isPath ? ternary(value.has, value, NEVER) : value;
  const isSimple = isScalar(cel.type) || (cel.type.kind === 'list' && isScalar(itemType(cel.type)));
  if (!isSimple) cel = dyn(cel);
  const namesSource = [...cel.names].some((name) => name === 'schema' || nodes.isId(name));
  return embed(namesSource ? cel : mentioning(printer, 'constant', ['schema'], cel));
}

function write(nodes: Nodes, printer: Printer, expr: Expr): Json | undefined {
  if (
    expr.kind !== 'object' ||
    expr.fields.length === 0 ||
    expr.fields.some(([key]) => typeof key !== 'string' || !/^[\w-]+$/.test(key))
  ) {
    return leaf(nodes, printer, expr);
  }
  const object: JsonObject = {};
  for (const [key, field] of expr.fields) {
    const value = write(nodes, printer, field);
    if (value !== undefined) setField(object, key as string, value);
  }
  return Object.keys(object).length > 0 ? object : undefined;
}

export function statusOf(nodes: Nodes): JsonObject | undefined {
  const { status, site } = nodes.traced.graph;
  const printer = nodes.printer(undefined, site);
  if (status.kind !== 'object' || status.fields.length === 0) return undefined;
  const odd = status.fields.find(([key]) => !/^[\w-]+$/.test(String(key)));
  if (odd)
    printer.refuse(
      `kro cannot name a status field ${JSON.stringify(odd[0])}.`,
      'Use letters, digits, dashes and underscores.',
    );
  return write(nodes, printer, status) as JsonObject | undefined;
}
