// The API server prunes whatever its schema has no place for, from every instance, and says nothing.
import { isDeepStrictEqual } from 'node:util';
import type { KubeObject } from '@trivet/client';
import type { Definition, JsonSchema, Path } from '@trivet/core';
import type { Objection } from '@trivet/core/backend';
import { formatPath, valueAt } from '@trivet/core/data';
import { ownedPart } from '@trivet/core/kubernetes';
import { deprecatedAs, schemaAt, storedSchemaOf, withDefaults, withoutUnknownFields } from '@trivet/core/schema';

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

/** Where a lost field went: where the served schema says that it did, or to the only new field of its type beside it. */
function successorOf(definition: Definition, served: JsonSchema | undefined, path: Path): string | undefined {
  const parent = path.slice(0, -1);
  const lost = schemaAt(served, ['spec', ...path]);
  const before = schemaAt(served, ['spec', ...parent])?.properties ?? {};
  const fields = Object.entries(schemaAt(storedSchemaOf(definition), parent)?.properties ?? {});
  const announced = fields.find(
    ([current]) => deprecatedAs({}, { current, former: [] }).description === lost?.description,
  );
  if (announced) return announced[0];

  const isRenamed = (key: string): boolean => Object.hasOwn(definition.formerFields ?? {}, dotted([...parent, key]));
  const added = fields.filter(
    ([key, { type }]) => !Object.hasOwn(before, key) && !isRenamed(key) && type === lost?.type,
  );
  return added.length === 1 ? added[0]?.[0] : undefined;
}

/** The entry of `formerFields` for a lost field. */
function renameFor(definition: Definition, served: JsonSchema | undefined, path: Path): string {
  const current = dotted([...path.slice(0, -1), successorOf(definition, served, path) ?? 'newName']);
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
