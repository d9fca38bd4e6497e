import { byText, type Schema } from './schema.js';
import { docComment, quote } from './text.js';

/** One served version of a kind. */
export interface Kind {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly plural: string;
  readonly namespaced: boolean;
  readonly deprecated?: boolean;
  readonly schema: Schema;
}

/** Generated modules: each path, relative and with forward slashes, with its text. */
export type GeneratedFiles = ReadonlyMap<string, string>;

function rank({ version, deprecated }: Kind): number[] {
  const [, major, stage, minor] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
  const maturity = major === undefined ? 0 : stage === 'alpha' ? 1 : stage === 'beta' ? 2 : 3;
  return [deprecated ? 0 : 1, maturity, Number(major ?? 0), Number(minor ?? 0)];
}

/** Orders versions as Kubernetes prefers them, with the deprecated last. */
export function byPreference(a: Kind, b: Kind): number {
  const other = rank(b);
  const differences = rank(a).map((part, index) => (other[index] ?? 0) - part);
  return differences.find((difference) => difference !== 0) ?? byText(a.version, b.version);
}

/** The declaration of a factory. Every field of `code` is source text. */
export function printFactory(kind: Kind, code: { name: string; body: string; live: string; schema: string }): string {
  const apiVersion = kind.group ? `${kind.group}/${kind.version}` : kind.version;
  const summary = `${kind.kind} of \`${apiVersion}\`, ${kind.namespaced ? 'namespaced' : 'cluster-scoped'}.`;
  return [
    ...docComment(`${summary}\n\n${kind.schema.description ?? ''}`, kind.deprecated ? ['@deprecated'] : []),
    `export const ${code.name} = /* @__PURE__ */ defineKind<${code.body}, ${code.live}>({`,
    `  apiVersion: ${quote(apiVersion)},`,
    `  kind: ${quote(kind.kind)},`,
    `  plural: ${quote(kind.plural)},`,
    `  namespaced: ${kind.namespaced},`,
    `  schema: () => ${code.schema},`,
    '});\n',
  ].join('\n');
}
