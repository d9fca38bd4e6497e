import type { Json, JsonObject, JsonSchema } from '@trivet/core';
import { schemaAt } from '@trivet/core/backend';
import { type Expr, formatPath, isAbsent, type Path, setField } from '@trivet/tracking';
import { printList } from '../cel/lists.js';
import { orFallback } from '../cel/logic.js';
import { printObject } from '../cel/maps.js';
import { toDouble } from '../cel/numbers.js';
import type { Printer } from '../cel/printer.js';
import { printPart } from '../cel/strings.js';
import { atom, type Cel, dyn, optionalOf } from '../cel/syntax.js';
import { fieldType, isScalar, itemType, type Type, typeOf, UNKNOWN } from '../cel/types.js';

/** Text that kro leaves as it is. */
export const escaped = (text: string): string => text.replaceAll('${', () => '${"${"}');

export interface TemplateOptions {
  readonly printer: Printer;
  /** Last changes to an expression, given the field that it is for. */
  readonly finish: (cel: Cel, source: Expr) => Cel;
  /** The API server takes null for absent in this kind. */
  readonly isBuiltIn: boolean;
}

/** Refuses a value that the field cannot hold. kro could see it only under dyn, as an error at run time. */
function checkFit(printer: Printer, type: Type, schema: JsonSchema | undefined, path: Path): void {
  const wanted = typeOf(schema);
  if (type.kind === 'bytes')
    printer.refuse(
      `${formatPath(path)} is made of a Secret's whole data, which kro cannot copy.`,
      'Copy it key by key.',
    );
  if (type.kind === 'double' && wanted.kind === 'int') {
    printer.refuse(
      `${formatPath(path)} is an integer field, and this number may have a fraction.`,
      'Declare it with z.int() or "number.integer", or round it with Math.floor.',
    );
  }
  if (isScalar(type) && isScalar(wanted) && type !== wanted && wanted.kind !== 'double') {
    printer.refuse(
      `${formatPath(path)} is of type ${wanted.kind}, and this is of type ${type.kind}.`,
      'For text write `${value}`.',
    );
  }
  if (type.kind === 'list' || type.kind === 'map')
    checkFit(printer, itemType(type), schemaAt(schema, [type.kind === 'list' ? 0 : '']), path);
  for (const key of type.fields?.keys() ?? [])
    checkFit(printer, fieldType(type, key).type, schemaAt(schema, [key]), [...path, key]);
}

/** `cel`, in a form whose static type kro accepts for the field. */
function fitted(printer: Printer, cel: Cel, schema: JsonSchema | undefined, path: Path): Cel {
  checkFit(printer, cel.type, schema, path);
  const wanted = typeOf(schema);
  if (cel.type.kind === 'int' && wanted.kind === 'double') return toDouble(cel);
  const isPlainList =
    cel.type.kind === wanted.kind &&
    (wanted.kind === 'list' || wanted.kind === 'map') &&
    isScalar(itemType(wanted)) &&
    itemType(wanted) === itemType(cel.type);
  const isPlain =
    isScalar(cel.type) &&
    (cel.type === wanted || schema?.['x-kubernetes-int-or-string'] === true || (!schema && cel.type.kind !== 'int'));
  return isPlain || isPlainList ? cel : dyn(cel);
}

/** kro cannot find its way to an expression below such a key. */
const isAwkward = (key: string | Expr): boolean => typeof key !== 'string' || key === '' || /[[\]"\\]/.test(key);

const isConstant = (expr: Expr): boolean =>
  expr.kind === 'literal' ||
  (expr.kind === 'array' && expr.items.every(isConstant)) ||
  (expr.kind === 'object' && expr.fields.every(([key, value]) => typeof key === 'string' && isConstant(value)));

/** Writes a manifest as YAML data as far down as kro allows, and as CEL below that. */
export class TemplateWriter {
  private readonly printed = new Map<Expr, Cel>();

  constructor(private readonly options: TemplateOptions) {}

  private print(expr: Expr): Cel {
    const cel = this.printed.get(expr) ?? this.options.printer.print(expr);
    this.printed.set(expr, cel);
    return cel;
  }

  private mayBeAbsent(expr: Expr): boolean {
    const isThere =
      expr.kind === 'literal' || expr.kind === 'object' || expr.kind === 'array' || expr.kind === 'template';
    return !isThere && this.print(expr).has !== undefined && this.print(expr).type.kind !== 'none';
  }

  private isGone(expr: Expr): boolean {
    return (
      isAbsent(expr) ||
      (!['literal', 'object', 'array', 'template'].includes(expr.kind) && this.print(expr).type.kind === 'none')
    );
  }

  private expression(cel: Cel, source: Expr, schema: JsonSchema | undefined, path: Path): string {
    return `\${${this.options.finish(fitted(this.options.printer, cel, schema, path), source).text}}`;
  }

  /** A field of the manifest or of its metadata, which has no parent that could be computed in its place. */
  private outermost(expr: Expr, schema: JsonSchema | undefined, path: Path): string {
    const { printer, isBuiltIn } = this.options;
    const cel = this.print(expr);
    if (!isBuiltIn && path[0] !== 'metadata') {
      printer.refuse(
        `${formatPath(path)} may be absent, and kro cannot leave out a field at the top of a manifest.`,
        'Give it a default with ??.',
      );
    }
    const { kind } = typeOf(schema).kind === 'unknown' ? cel.type : typeOf(schema);
    const empty =
      kind === 'list'
        ? printList(printer, [])
        : kind === 'map' || path[0] === 'metadata'
          ? printObject(printer, [])
          : undefined;
    return this.expression(
      empty ? orFallback(cel, empty) : atom(optionalOf(dyn(cel)), UNKNOWN, true),
      expr,
      schema,
      path,
    );
  }

  write(expr: Expr, schema: JsonSchema | undefined, path: Path = []): Json {
    const { printer, finish } = this.options;
    if (expr.kind === 'literal') return typeof expr.value === 'string' ? escaped(expr.value) : (expr.value ?? null);
    if (expr.kind === 'template' && typeOf(schema).kind !== 'bytes' && typeOf(schema).kind !== 'time') {
      return expr.parts
        .map((part) =>
          part.kind === 'literal' ? escaped(String(part.value)) : `\${${finish(printPart(printer, part), part).text}}`,
        )
        .join('');
    }
    if (expr.kind === 'array' && !expr.items.some((item) => this.mayBeAbsent(item))) {
      return expr.items
        .filter((item) => !this.isGone(item))
        .map((item, index) => this.write(item, schema?.items, [...path, index]));
    }
    const isFixed = path.length === 0 || (path.length === 1 && path[0] === 'metadata');
    if (
      expr.kind === 'object' &&
      (isFixed ||
        !expr.fields.some(
          ([key, value]) =>
            this.mayBeAbsent(value) ||
            (isAwkward(key) && (typeof key !== 'string' || !isConstant(value) || JSON.stringify(value).includes('${'))),
        ))
    ) {
      const object: JsonObject = {};
      for (const [key, value] of expr.fields) {
        if (typeof key !== 'string')
          return printer.refuse(
            'kro cannot compute a key at the top of a manifest or of its metadata.',
            'Write the key as text.',
          );
        const at = [[...path, key], schemaAt(schema, [key])] as const;
        if (!this.isGone(value))
          setField(
            object,
            key,
            this.mayBeAbsent(value) ? this.outermost(value, at[1], at[0]) : this.write(value, at[1], at[0]),
          );
      }
      return object;
    }
    if (isFixed)
      printer.refuse(
        `kro cannot compute ${formatPath(path) || 'a manifest'} as a whole.`,
        'Write it as an object literal; its fields may be computed.',
      );
    return this.expression(this.print(expr), expr, schema, path);
  }
}
