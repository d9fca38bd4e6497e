import { byPreference, type GeneratedFiles, type Kind, printFactory } from './kind.js';
import { byText, fieldsOf, forRunTime, itemsOf, normalise, type Schema, textOf } from './schema.js';
import { factoryName, HEADER, namer, pascalCase, quote } from './text.js';
import { TypeWriter } from './type-writer.js';

type BuiltIn = Kind & { readonly definition: string };

const OBJECT_PATH = /^\/apis?\/(?:[^/]+\/)?v\d+\/(namespaces\/\{namespace\}\/)?([^/]+)\/\{name\}$/;

/** The stable kinds that can be applied. Reviews, bindings and the like are requests, and cannot. */
function kindsIn(document: unknown): BuiltIn[] {
  const schemas = Object.entries(fieldsOf(fieldsOf(fieldsOf(document).components).schemas));
  return Object.entries(fieldsOf(fieldsOf(document).paths)).flatMap(([path, operations]) => {
    const [, namespace, plural] = OBJECT_PATH.exec(path) ?? [];
    const served = fieldsOf(fieldsOf(fieldsOf(operations).patch)['x-kubernetes-group-version-kind']);
    const [group, version, kind] = [served.group, served.version, served.kind].map(textOf);
    if (!plural || group === undefined || !version || !kind) return [];
    const isThis = (each: unknown): boolean =>
      ['group', 'version', 'kind'].every((key) => fieldsOf(each)[key] === served[key]);
    const found = schemas.find(([, schema]) =>
      itemsOf(fieldsOf(schema)['x-kubernetes-group-version-kind']).some(isThis),
    );
    if (!found) throw new Error(`The OpenAPI document has no schema for ${kind}`);
    const [definition, schema] = found;
    return [
      { group, version, kind, plural, namespaced: !!namespace, definition, schema: normalise(schema, 'built-in') },
    ];
  });
}

const referencesIn = ({ $ref, properties = {}, additionalProperties, items }: Schema): string[] =>
  $ref ? [$ref] : [...Object.values(properties), additionalProperties ?? [], items ?? []].flat().flatMap(referencesIn);

/**
 * Generates the modules of `@trivet/kinds` from an API server's OpenAPI v3 documents: `types.ts`, `kinds.ts` with the
 * factories, and `definitions.ts` with the schemas as JSON text, which costs nothing until it is parsed.
 */
export function generateBuiltInKinds(documents: readonly unknown[]): GeneratedFiles {
  const published = new Map(
    documents.flatMap((document) => Object.entries(fieldsOf(fieldsOf(fieldsOf(document).components).schemas))),
  );
  const kinds = documents.flatMap(kindsIn).sort((a, b) => byText(a.group, b.group) || byPreference(a, b));

  // A map's iterator also visits what is added meanwhile. So kinds come first, and keep the plain names.
  const definitions = new Map(kinds.map(({ definition, schema }) => [definition, schema]));
  for (const schema of definitions.values()) {
    for (const id of referencesIn(schema)) {
      if (!definitions.has(id)) definitions.set(id, normalise(published.get(id), 'built-in'));
    }
  }

  const names = new Map<string, string>();
  const owners = new Map<string, string>();
  const claim = namer();
  for (const id of definitions.keys()) {
    const [group = '', version = '', name = ''] = id.split('.').slice(-3);
    const owner = owners.get(name);
    if (owner === undefined) owners.set(name, group);
    names.set(
      id,
      claim(owner === undefined ? name : owner === group ? name + pascalCase(version) : pascalCase(group) + name),
    );
  }
  const nameOf = (id: string): string => names.get(id) ?? id;

  const types = new TypeWriter(names);
  const factories: string[] = [];
  for (const [id, schema] of [...definitions].sort(([a], [b]) => byText(nameOf(a), nameOf(b)))) {
    const name = nameOf(id);
    const kind = kinds.find(({ definition }) => definition === id);
    if (kind) {
      const code = { body: `types.${types.declareKind(name, schema)}`, live: `types.${name}` };
      factories.push(printFactory(kind, { ...code, name: factoryName(name), schema: `schemaOf(${quote(name)})` }));
    } else {
      types.declare(name, schema);
    }
  }

  const table = Object.fromEntries([...definitions].map(([id, schema]) => [nameOf(id), forRunTime(schema)]));
  const json = JSON.stringify(table, (key, value) =>
    key === '$ref' && typeof value === 'string' ? nameOf(value) : value,
  );
  const imports = [
    "import { defineKind } from '@trivet/core';",
    "import { schemaOf } from '../schema-of.js';",
    "import type * as types from './types.js';\n",
  ];
  return new Map([
    ['types.ts', `${HEADER}\n\n${types}`],
    ['kinds.ts', [HEADER, ...imports, ...factories].join('\n')],
    ['definitions.ts', `${HEADER}\nexport const DEFINITIONS: string = ${quote(json)};\n`],
  ]);
}
