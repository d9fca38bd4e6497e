import { isPlainObject, type Path, valueAt } from '@trivet/tracking';

const CODE = new Set(['custom', 'overwrite', 'transform', 'catch']);

/** In zod's internals, the path to the first check or change that is code. */
function inZod(schema: unknown, path: Path, seen: Set<unknown>): Path | undefined {
  const definition = (schema as { _zod?: { def?: Record<string, unknown> } } | undefined)?._zod?.def;
  if (!definition || seen.has(schema)) return undefined;
  seen.add(schema);
  const { type, check, checks = [], shape = {}, innerType, element, valueType, out, options = [] } = definition;
  const hasFlags =
    definition.pattern instanceof RegExp && /[imsy]/.test(definition.pattern.flags) && definition.format === 'regex';
  if (CODE.has(String(check ?? type)) || hasFlags) return path;
  const parts: [unknown, Path][] = [
    ...[...(checks as unknown[]), ...(options as unknown[]), innerType, definition.in, out].map(
      (part): [unknown, Path] => [part, path],
    ),
    ...[element, valueType].map((part): [unknown, Path] => [part, [...path, 0]]),
    ...Object.entries(shape as object).map(([key, field]): [unknown, Path] => [field, [...path, key]]),
  ];
  return parts.map(([part, at]) => inZod(part, at, seen)).find(Boolean);
}

/** The same in ArkType's description of a type. */
function inArkType(node: unknown, path: Path): Path | undefined {
  if (!Array.isArray(node) && !isPlainObject(node)) return undefined;
  if (
    valueAt(node, ['predicate']) ||
    /[imsy]/.test(String(valueAt(node, ['flags']) ?? '')) ||
    valueAt(node, ['morphs'])
  )
    return path;
  const key = valueAt(node, ['key']);
  return Object.values(node)
    .map((inner) => inArkType(inner, typeof key === 'string' ? [...path, key] : path))
    .find(Boolean);
}

/** The first field with a custom check, a transform or a pattern's flags. Libraries leave those out of their JSON Schema without a word. */
export const hiddenCheckIn = (schema: object): Path | undefined =>
  inZod(schema, [], new Set()) ?? inArkType(Reflect.get(schema, 'json'), []);
