import type { Json, JsonObject } from '@trivet/core';
import { type Expr, find, setField } from '@trivet/tracking';
import type { Printer } from '../cel/printer.js';
import { type Cel, dyn, embed, NEVER, ternary } from '../cel/syntax.js';
import { isScalar, itemType } from '../cel/types.js';
import { INSTANCE } from '../symbolic/ops.js';
import type { Nodes } from './nodes.js';
import { mentioning } from './resource.js';

function leaf(printer: Printer, expr: Expr): string | undefined {
  const value = printer.print(expr);
  if (value.type.kind === 'none') return undefined;
  // kro leaves out a field whose expression meets something missing, as a plain path does by itself.
  const isPath = expr.kind === 'member' && value.optional !== undefined;
  let cel: Cel = value.has && !isPath ? ternary(value.has, value, NEVER) : value;
  const isSimple = isScalar(cel.type) || (cel.type.kind === 'list' && isScalar(itemType(cel.type)));
  if (!isSimple) cel = dyn(cel);
  const isConstant = !find(
    expr,
    (node) => node === INSTANCE || node.kind === 'read' || (node.kind === 'ready' && node.sources.length > 0),
  );
  return embed(isConstant || !/[a-z]\w*[.[]/i.test(cel.text) ? mentioning(printer, 'constant', ['schema'], cel) : cel);
}

function write(printer: Printer, expr: Expr): Json | undefined {
  if (
    expr.kind !== 'object' ||
    expr.fields.length === 0 ||
    expr.fields.some(([key]) => typeof key !== 'string' || !/^[\w-]+$/.test(key))
  ) {
    return leaf(printer, expr);
  }
  const object: JsonObject = {};
  for (const [key, field] of expr.fields) {
    const value = write(printer, field);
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
  return write(printer, status) as JsonObject | undefined;
}
