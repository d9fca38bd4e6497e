import type { Json, JsonObject, JsonSchema } from '@trivet/core';
import { fieldSchema } from '@trivet/core/schema';
import {
  type Expr,
  type Field,
  find,
  formatPath,
  isConstant,
  type Literal,
  type ObjectExpr,
  setField,
  type Template,
} from '@trivet/tracking';
import { printList } from '../cel/lists.js';
import { orFallback } from '../cel/logic.js';
import { printObject } from '../cel/maps.js';
import type { Printer } from '../cel/printer.js';
import { MOST_PARTS, printPart } from '../cel/strings.js';
import { atom, type Cel, dyn, embed, optionalOf } from '../cel/syntax.js';
import { typeOf, UNKNOWN } from '../cel/types.js';
import { fitted } from './fit.js';

type Schema = JsonSchema | undefined;

/** Text that kro leaves as it is. */
const escaped = (text: string): string => text.replaceAll('${', () => '${"${"}');

const needsEscape = (node: Expr): boolean =>
  node.kind === 'literal'
    ? String(node.value).includes('${')
    : node.kind === 'object' && node.fields.some(([key]) => String(key).includes('${'));

/** kro cannot find its way to an expression below a key that is empty or holds one of these. */
const AWKWARD_KEY = /^$|[[\]"\\]/;

/** Whether `expr` is written as YAML, and so is certainly there. */
const isSpeltOut = ({ kind }: Expr): boolean =>
  kind === 'literal' || kind === 'object' || kind === 'array' || kind === 'template';

export interface TemplateOptions {
  readonly printer: Printer;
  /** Last changes to an expression, given the field that it is for. */
  readonly finish: (cel: Cel, source: Expr) => Cel;
  /** The API server takes null for absent in this kind. */
  readonly isBuiltIn: boolean;
}

/** Writes a manifest as YAML data as far down as kro allows, and as CEL below that. */
export class TemplateWriter {
  /** What the expressions written so far name: all of them, and those of the object's name and namespace. */
  readonly names = new Set<string>();
  readonly namesInIdentity = new Set<string>();
  private readonly printed = new Map<Expr, Cel>();
  /** The way to the field that is being written. */
  private readonly path: (string | number)[] = [];

  constructor(private readonly options: TemplateOptions) {}

  write(manifest: Expr, schema: Schema): JsonObject {
    return this.outer(manifest, schema);
  }

  /** The manifest or its metadata, which cannot be computed as a whole. */
  private outer(expr: Expr, schema: Schema): JsonObject {
    const { printer } = this.options;
    if (expr.kind !== 'object') {
      const problem = `kro cannot compute ${formatPath(this.path) || 'a manifest'} as a whole.`;
      return printer.refuse(problem, 'Write it as an object literal; its fields may be computed.');
    }
    if (!expr.hasKnownKeys) {
      printer.refuse('kro cannot compute a key at the top of a manifest or of its metadata.', 'Write the key as text.');
    }
    return this.object(expr, schema);
  }

  private object({ fields }: ObjectExpr, schema: Schema): JsonObject {
    const { path } = this;
    const object: JsonObject = {};
    for (const [name, expr] of fields) {
      const key = String(name);
      const isMetadata = path.length === 0 && key === 'metadata';
      const field = schema && fieldSchema(schema, key);
      path.push(key);
      const value = isMetadata ? this.outer(expr, field) : this.value(expr, field);
      if (value !== undefined) setField(object, key, value);
      path.pop();
    }
    return object;
  }

  private list(exprs: readonly Expr[], schema: Schema): Json[] {
    const items: Json[] = [];
    for (const expr of exprs) {
      this.path.push(items.length);
      const value = this.value(expr, schema?.items);
      if (value !== undefined) items.push(value);
      this.path.pop();
    }
    return items;
  }

  /** kro joins the pieces of a text with `+`, so one of many pieces is written as a single expression. */
  private text(expr: Template | Literal): string {
    const { printer } = this.options;
    const parts = expr.kind === 'template' ? expr.parts : [expr];
    const piecesIn = (part: Expr): number =>
      part.kind === 'literal' ? 2 * String(part.value).split('${').length - 1 : 1;
    if (parts.reduce((sum, part) => sum + piecesIn(part), 0) > MOST_PARTS) return this.embed(printer.print(expr), expr);
    const write = (part: Expr): string =>
      part.kind === 'literal' ? escaped(String(part.value)) : this.embed(printPart(printer, part), part);
    return parts.map(write).join('');
  }

  /** Gives nothing for a value that is never there. */
  private value(expr: Expr, schema: Schema): Json | undefined {
    if (expr.kind === 'literal') return typeof expr.value === 'string' ? this.text(expr) : expr.value;
    if (expr.kind === 'object' && !expr.fields.some(this.needsParent, this)) return this.object(expr, schema);
    if (expr.kind === 'array' && !expr.items.some(this.mayBeAbsent, this)) return this.list(expr.items, schema);
    if (expr.kind === 'template' && typeOf(schema).kind !== 'bytes' && typeOf(schema).kind !== 'time') {
      return this.text(expr);
    }
    const cel = this.print(expr);
    if (cel.type.kind === 'none') return undefined;
    return this.expression(cel.has ? this.filled(cel, schema) : cel, expr, schema);
  }

  /** Whether a field can be written only by computing the whole object that it is in. */
  private needsParent([key, value]: Field): boolean {
    if (typeof key !== 'string' || this.mayBeAbsent(value)) return true;
    return AWKWARD_KEY.test(key) && (!isConstant(value) || find(value, needsEscape) !== undefined);
  }

  private mayBeAbsent(expr: Expr): boolean {
    if (isSpeltOut(expr)) return false;
    const { has, type } = this.print(expr);
    return has !== undefined && type.kind !== 'none';
  }

  /** What stands for an absent field of the manifest or of its metadata, which has no parent to compute instead. */
  private filled(cel: Cel, schema: Schema): Cel {
    const { printer, isBuiltIn } = this.options;
    const isMetadata = this.path[0] === 'metadata';
    if (!isBuiltIn && !isMetadata) {
      const problem = `${formatPath(this.path)} may be absent, and kro cannot leave out a field at the top of a manifest.`;
      printer.refuse(problem, 'Give it a default with ??.');
    }
    const { kind } = typeOf(schema).kind === 'unknown' ? cel.type : typeOf(schema);
    if (kind === 'list') return orFallback(cel, printList(printer, []));
    if (kind === 'map' || isMetadata) return orFallback(cel, printObject(printer, []));
    return atom(optionalOf(dyn(cel)), UNKNOWN, true);
  }

  private print(expr: Expr): Cel {
    const cel = this.printed.get(expr) ?? this.options.printer.print(expr);
    this.printed.set(expr, cel);
    return cel;
  }

  private expression(cel: Cel, source: Expr, schema: Schema): string {
    return this.embed(fitted(this.options.printer, cel, schema, this.path), source);
  }

  private embed(cel: Cel, source: Expr): string {
    const finished = this.options.finish(cel, source);
    const [top, field] = this.path;
    const isIdentity = top === 'metadata' && (field === 'name' || field === 'namespace');
    for (const name of finished.names) {
      this.names.add(name);
      if (isIdentity) this.namesInIdentity.add(name);
    }
    return embed(finished);
  }
}
