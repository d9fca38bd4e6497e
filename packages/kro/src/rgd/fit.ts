import type { JsonSchema } from '@trivet/core';
import { schemaAt } from '@trivet/core/schema';
import { formatPath, type Path } from '@trivet/tracking';
import { toDouble } from '../cel/numbers.js';
import type { Printer } from '../cel/printer.js';
import { type Cel, dyn } from '../cel/syntax.js';
import { fieldType, isNumber, isScalar, itemType, type Type, typeOf } from '../cel/types.js';

/** Refuses a value that the field cannot hold. kro could see it only under dyn, as an error at run time. */
function checkFit(printer: Printer, type: Type, schema: JsonSchema | undefined, path: Path): void {
  const wanted = typeOf(schema);
  if (type.kind === 'bytes')
    printer.refuse(
      `${formatPath(path)} is made of a Secret's whole data, which kro cannot copy.`,
      'Copy it key by key.',
    );
  // A whole double is sent as an integer, and the API server refuses a fraction, as it does on the other back ends.
  if (isScalar(type) && isScalar(wanted) && type !== wanted && !(isNumber(type) && isNumber(wanted))) {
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
export function fitted(printer: Printer, cel: Cel, schema: JsonSchema | undefined, path: Path): Cel {
  checkFit(printer, cel.type, schema, path);
  const wanted = typeOf(schema);
  if (cel.type.kind === 'int' && wanted.kind === 'double') return toDouble(cel);
  const isSameList =
    cel.type.kind === wanted.kind &&
    (wanted.kind === 'list' || wanted.kind === 'map') &&
    isScalar(itemType(wanted)) &&
    itemType(wanted) === itemType(cel.type);
  const isSameScalar =
    isScalar(cel.type) &&
    (cel.type === wanted ||
      (schema?.['x-kubernetes-int-or-string'] === true && cel.type.kind !== 'double') ||
      (!schema && cel.type.kind !== 'int'));
  return isSameScalar || isSameList ? cel : dyn(cel);
}
