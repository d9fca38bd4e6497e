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

const UNPROMISED = /^ *(\/\*\*[\s\S]*?\*\/|\/\/.*|private .*)\n?/gm;

/** A statement begins in the first column, with its doc comment. So does the comment on a member of a union. */
const BEFORE_STATEMENT = /(?<!\*\/)\n(?=\w)|\n(?=\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n\w)/;

/** `declared` has the statements of each of the file's own names. `imports` and `exports` say where a name comes from. */
function read(file) {
  if (modules.has(file)) return modules.get(file);
  const module = { declared: new Map(), imports: new Map(), exports: new Map() };
  modules.set(file, module);

  for (const documented of readFileSync(file, 'utf8').trimEnd().split(BEFORE_STATEMENT)) {
    const [, comment = '', source] = /^(\/\*\*[\s\S]*?\*\/\n)?([\s\S]*)/.exec(documented);
    const statement = source.replace(UNPROMISED, '').trimEnd();
    const [, keywords, name] = DECLARATION.exec(statement) ?? [];
    if (name) {
      const overloads = module.declared.get(name) ?? [];
      const [bare, commented] = [statement, source].map((text) => text.replace(/^(export )?(default |declare )?/, ''));
      module.declared.set(name, [...overloads, { bare, commented, comment }]);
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
  const statements = declared.get(name);
  if (statements) return { file, name, statements, text: statements.map(({ bare }) => bare).join('\n') };
  return imports.has(name) ? follow(file, imports.get(name)) : undefined;
}

export const declarationOf = (file, exported) => follow(file, read(file).exports.get(exported));

/** The fields of the built-in kinds are Kubernetes' promise, and would fill megabytes. */
export const isGenerated = ({ file }) => file?.includes('/generated/');

export const keyOf = ({ file, name }) => `${file}#${name}`;

/** The package's own declarations that this one names. */
export function usedBy({ file, text }) {
  const words = file ? new Set(text.replace(/'[^']*'|[\w$]+\??(?=:)|[\w$]+(?=\()/g, '').match(/[\w$]+/g)) : [];
  return [...words].map((name) => follow(file, { name })).filter((found) => found?.file);
}
