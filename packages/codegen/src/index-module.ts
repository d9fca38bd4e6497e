import { byText } from './schema.js';
import { factoryName, HEADER, namer } from './text.js';

const MODULE = /^([a-z\d][-a-z\d.]*)\/(\w+)\.ts$/;
/** A line of an index, also as a formatter may have left it. */
const EXPORT = /^export\s*\{\s*(\w+)(?:\s+as\s+(\w+))?[\s,]*\}\s*from\s*['"]\.\/([^'"]+)\.js['"]/gm;

interface KindModule {
  readonly path: string;
  readonly group: string;
  readonly factory: string;
}

function kindModules(paths: readonly string[]): KindModule[] {
  return [...new Set(paths)].sort(byText).flatMap((path) => {
    const [, group, factory] = MODULE.exec(path) ?? [];
    return group && factory ? [{ path, group, factory }] : [];
  });
}

/** The name under which an index exports each module. */
function namesIn(index: string): Map<string, string> {
  const lines = [...index.matchAll(EXPORT)];
  return new Map(lines.map(([, factory = '', alias, path]) => [`${path}.ts`, alias ?? factory]));
}

/** The names that are settled: those given before, and the factory's own where no other module has a claim to it. */
function settledNames(modules: readonly KindModule[], earlier: ReadonlyMap<string, string>): Map<string, string> {
  const names = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const { path, factory } of modules) {
    counts.set(factory, (counts.get(factory) ?? 0) + 1);
    const name = earlier.get(path);
    if (name) names.set(path, name);
  }
  const taken = new Set(names.values());
  for (const { path, factory } of modules) {
    if (!names.has(path) && counts.get(factory) === 1 && !taken.has(factory)) names.set(path, factory);
  }
  return names;
}

/**
 * Exports each factory by its name, or by its group and name where two groups have the same kind. Users' code imports
 * these names, so a module that `earlierIndex` exports keeps its name, and only the newcomer gets its group in front.
 */
export function indexModule(paths: readonly string[], earlierIndex: string): string {
  const modules = kindModules(paths);
  const settled = settledNames(modules, namesIn(earlierIndex));
  const claim = namer([...modules.map(({ factory }) => factory), ...settled.values()]);
  const lines = modules.map(({ path, group, factory }) => {
    const name = settled.get(path) ?? claim(factoryName(`${group}.${factory}`));
    const exported = name === factory ? name : `${factory} as ${name}`;
    return `export { ${exported} } from './${group}/${factory}.js';\n`;
  });
  return `${HEADER}\n${lines.join('')}`;
}
