import type { JsonSchema } from '@trivet/core';
import type { Declaration } from '@trivet/core/backend';
import { importedKind } from '@trivet/core/kubernetes';
import * as kinds from '@trivet/kinds';

// kro knows the schema of every built-in kind, and types expressions by it: a Secret's data are bytes, and a time is no
// text. So the emitter must know the same of an untyped object, whatever the composition has imported.
const BUILT_IN = new Map(
  Object.values(kinds).flatMap((factory) =>
    'info' in factory ? [[`${factory.info.apiVersion} ${factory.info.kind}`, factory.info] as const] : [],
  ),
);

export function schemaOf(declaration: Declaration): JsonSchema | undefined {
  if (declaration.role === 'extension') return undefined;
  const { type } = declaration;
  const known = type.schema ? type : (BUILT_IN.get(`${type.apiVersion} ${type.kind}`) ?? importedKind(type));
  return known?.schema?.();
}
