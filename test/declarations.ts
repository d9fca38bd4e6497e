// Reads the declaration files that the compiler wrote. TypeScript 7 has no API for that, but its output is regular: each
// statement starts in the first column, and a list of imports or exports takes one line.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const DECLARATION =
  /^(export (?:default )?)?(?:declare )?(?:abstract )?(?:class|const|function|interface|type) ([\w$]+)/;
const LIST = /^(import|export) (?:type )?\{([^}]*)\}(?: from '(.*)')?;/;
const STAR = /^export (?:type )?\* (?:as (\w+) )?from '(.*)';/;

const modules = new Map();

const fileOf = (path, importer) => join(importer, '..', path.replace(/\.js$/, '.d.ts'));

/** `declared` has the text of each of the file's own names. `imports` and `exports` say where a name comes from. */
function read(file) {
  if (modules.has(file)) return modules.get(file);
  const module = { declared: new Map(), imports: new Map(), exports: new Map() };
  modules.set(file, module);

  const text = readFileSync(file, 'utf8').replace(/^ *(\/\*\*[\s\S]*?\*\/|\/\/.*|private .*)\n?/gm, '');
  for (const statement of text.trimEnd().split(/\n(?=\w)/)) {
    const [, keywords, name] = DECLARATION.exec(statement) ?? [];
    if (name) {
      const overloads = module.declared.get(name) ?? [];
      module.declared.set(name, [...overloads, statement.replace(/^(export )?(default |declare )?/, '')]);
      if (keywords) module.exports.set(keywords.includes('default') ? 'default' : name, { name });
    }
    const [, direction, list = '', from] = LIST.exec(statement) ?? [];
    for (const [, original, alias] of list.matchAll(/(?:type )?([\w$]+)(?: as ([\w$]+))?/g)) {
      module[`${direction}s`].set(alias ?? original, { name: original, from });
    }
    const [, namespace, all] = STAR.exec(statement) ?? [];
    if (namespace) module.exports.set(namespace, { name: '*', from: all });
    else if (all) for (const name of exportsOf(fileOf(all, file))) module.exports.set(name, { name, from: all });
  }
  return module;
}

/** The names that a declaration file exports, types included. */
export const exportsOf = (file) => [...read(file).exports.keys()].sort();

/** Follows imports and re-exports to where a name is declared, or to the other package that it comes from. */
function follow(file, { name, from }) {
  if (from?.startsWith('.') && name !== '*') return declarationOf(fileOf(from, file), name);
  if (from) return { name, text: `${name} from ${from}` };
  const { declared, imports } = read(file);
  if (declared.has(name)) return { file, name, text: declared.get(name).join('\n') };
  return imports.has(name) ? follow(file, imports.get(name)) : undefined;
}

export const declarationOf = (file, exported) => follow(file, read(file).exports.get(exported));

/** The package's own declarations that this one names. */
export function usedBy({ file, text }) {
  const words = file ? new Set(text.replace(/'[^']*'|[\w$]+\??(?=:)|[\w$]+(?=\()/g, '').match(/[\w$]+/g)) : [];
  return [...words].map((name) => follow(file, { name })).filter((found) => found?.file);
}
