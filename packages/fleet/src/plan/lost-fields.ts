// The API server prunes whatever its schema has no place for, from every instance, and says nothing.
import { isDeepStrictEqual } from 'node:util';
import type { KubeObject } from '@trivet/client';
import type { Definition, JsonSchema, Path } from '@trivet/core';
import type { Objection } from '@trivet/core/backend';
import { formatPath, valueAt } from '@trivet/core/data';
import { ownedPart } from '@trivet/core/kubernetes';
import { schemaAt, storedSchemaOf, withDefaults, withoutUnknownFields } from '@trivet/core/schema';

/** Whether the server filled this field in, and nobody declares it. */
function isMereDefault(instance: KubeObject, served: JsonSchema | undefined, path: Path): boolean {
  const field = ['spec', ...path];
  const filledIn = withDefaults(schemaAt(served, field), undefined, [], []);
  if (!isDeepStrictEqual(valueAt(instance, field), filledIn)) return false;
  const applied = (instance.metadata.managedFields ?? []).filter(({ operation }) => operation === 'Apply');
  return applied.every(({ fieldsV1 = {} }) => valueAt(ownedPart(instance, fieldsV1), field) === undefined);
}

/** A path as `formerFields` has it. */
const dotted = (path: Path): string => path.filter((key) => typeof key === 'string').join('.');

/** The entry of `formerFields` for a lost field. Its new name is guessed if just one field of its type is new beside it. */
function renameFor(definition: Definition, served: JsonSchema | undefined, path: Path): string {
  const parent = path.slice(0, -1);
  const before = schemaAt(served, ['spec', ...parent])?.properties ?? {};
  const type = schemaAt(served, ['spec', ...path])?.type;
  const fields = Object.entries(schemaAt(storedSchemaOf(definition), parent)?.properties ?? {});
  const isRenamed = (key: string): boolean => Object.hasOwn(definition.formerFields ?? {}, dotted([...parent, key]));
  const added = fields.filter(([key, field]) => !Object.hasOwn(before, key) && !isRenamed(key) && field.type === type);
  const current = dotted([...parent, (added.length === 1 && added[0]?.[0]) || 'newName']);
  return `${/^\w+$/.test(current) ? current : `'${current}'`}: '${dotted(path)}'`;
}

/** The objection, if any, that `spec` has values for which the new schema has no place. It quotes none of them. */
export function lostFields(
  definition: Definition,
  served: JsonSchema | undefined,
  instance: KubeObject,
  spec: unknown,
): Objection[] {
  const { unknown } = withoutUnknownFields(definition, spec);
  const lost = unknown.filter((path) => !isMereDefault(instance, served, path));
  const byField = new Map(lost.map((path) => [formatPath(['spec', ...path]).replace(/\[\d+\]/g, '[]'), path]));
  if (byField.size === 0) return [];

  const renames = [...byField.values()].map((path) => renameFor(definition, served, path));
  return [
    {
      code: 'lost-field',
      problem: `The new schema has no ${[...byField.keys()].join(', ')}, so the server would drop what is set there.`,
      fix: `For a rename, add formerFields: { ${renames.join(', ')} } to the definition. Otherwise unset it first.`,
    },
  ];
}
