import { indexModule } from './index-module.js';
import { byPreference, type GeneratedFiles, type Kind, printFactory } from './kind.js';
import { objectMetaModule } from './object-meta.js';
import { type Definition, definitionError, readDefinition } from './read-definition.js';
import { byText, forRunTime, type Schema, TEXT } from './schema.js';
import { factoryName, HEADER, namer, pascalCase, quote } from './text.js';
import { TypeWriter } from './type-writer.js';

/** The module of one kind. Its preferred version has the plain name, and every version has a name of its own. */
function kindModule(name: string, versions: readonly Kind[]): string {
  const types = new TypeWriter(new Map([['ObjectMeta', 'ObjectMeta']]));
  const claim = namer([name]);
  const factories = versions.map((kind, index) => {
    const suffix = pascalCase(kind.version);
    const pinned = claim(name + suffix);
    const live = types.claim(pascalCase(kind.kind) + (index === 0 ? '' : suffix));
    const properties = { ...kind.schema.properties, apiVersion: TEXT, kind: TEXT, metadata: { $ref: 'ObjectMeta' } };
    const schema: Schema = { ...kind.schema, type: 'object', properties };
    const json = JSON.stringify(forRunTime({ ...schema, properties: { ...properties, metadata: {} } }));
    const code = { live, body: types.declareKind(live, schema), schema: `withObjectMeta(${quote(json)})` };
    if (index > 0) return printFactory(kind, { ...code, name: pinned });
    return `${printFactory(kind, { ...code, name })}\nexport { ${name} as ${pinned} };\n`;
  });
  const imports = [
    "import { defineKind } from '@trivet/core';",
    "import { type ObjectMeta, withObjectMeta } from '../object-meta.js';\n",
  ];
  return [HEADER, ...imports, ...factories, types].join('\n');
}

/**
 * Generates typed factories from CRDs and XRDs: `<group>/<factory>.ts` for each kind, `object-meta.ts` and `index.ts`.
 * The result does not depend on the order of `definitions`.
 *
 * @param earlier Paths that an earlier run wrote to the same folder, which the index goes on exporting.
 * @param earlierIndex The text of the index that it wrote. What that exports keeps its name.
 *
 * @example
 * ```ts
 * import { type Definition, generateKinds } from '@trivet/codegen';
 *
 * export const modulesFor = (crds: Definition[]) => generateKinds(crds);
 * ```
 */
export function generateKinds(
  definitions: readonly Definition[],
  earlier: readonly string[] = [],
  earlierIndex = '',
): GeneratedFiles {
  const modules = new Map<string, { path: string; text: string; origin: string }>();
  for (const definition of definitions) {
    for (const versions of readDefinition(definition)) {
      const [preferred] = versions.sort(byPreference);
      if (!preferred) continue;
      const name = factoryName(preferred.kind);
      const path = `${preferred.group}/${name}.ts`;
      const text = kindModule(name, versions);
      // Some file systems ignore case.
      const other = modules.get(path.toLowerCase());
      if (other && other.text !== text) {
        const problem = `${preferred.kind} of ${preferred.group} is defined differently at ${other.origin}`;
        throw definitionError(definition.origin, problem, 'Import only one of the two.');
      }
      modules.set(path.toLowerCase(), { path, text, origin: definition.origin });
    }
  }
  const files = [...modules.values()].sort((a, b) => byText(a.path, b.path));
  return new Map([
    ...files.map(({ path, text }) => [path, text] as const),
    ['object-meta.ts', objectMetaModule()],
    ['index.ts', indexModule([...earlier, ...files.map(({ path }) => path)], earlierIndex)],
  ]);
}

/** Whether a file's text came from this package, and so may be replaced. */
export const isGenerated = (text: string): boolean => text.startsWith(HEADER);
