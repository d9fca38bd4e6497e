// What is known to be secret from the declarations alone, before anything is evaluated.
import { children, type Expr, member, type Path } from '@trivet/tracking';
import { Masker } from '../evaluate/mask.js';
import { isSecretKind } from '../kinds/facts.js';
import type { Declaration } from '../model.js';
import { decodeBase64 } from '../secret-data.js';
import type { SpecField } from './spec-fields.js';

/** The texts in a JSON value, each with its place. */
export function textsIn(value: unknown, path: Path = []): { path: Path; text: string }[] {
  if (typeof value === 'string') return [{ path, text: value }];
  if (typeof value !== 'object' || value === null) return [];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return entries.flatMap(([key, inner]) => textsIn(inner, [...path, key]));
}

/** What names an object is never secret. */
const isIdentity = (path: Path): boolean => /^(apiVersion|kind|metadata\.name(space)?)$/.test(path.join('.'));

/** Gives a function that finds the fields of a manifest that hold one of these values. */
export function placesOf(secrets: readonly string[]): (manifest: object) => Path[] {
  if (secrets.length === 0) return () => [];
  const masker = new Masker();
  masker.conceal(secrets);
  return (manifest) =>
    textsIn(manifest)
      .filter(({ path, text }) => masker.foundIn(text).length > 0 && !isIdentity(path))
      .map(({ path }) => path);
}

function literalsIn(root: Expr): string[] {
  // A Set's iterator also visits what is added on the way.
  const nodes = new Set([root]);
  for (const node of nodes) for (const child of children(node)) nodes.add(child);
  return [...nodes].flatMap((node) => (node.kind === 'literal' ? textsIn(node.value).map(({ text }) => text) : []));
}

/** The values of the declared Secrets. Of one that is partly Pending, such as a URL, it gives the known pieces. */
export function textsOfSecrets(declarations: Iterable<Declaration>): string[] {
  const secrets = [...declarations].filter((each) => each.role === 'resource' && isSecretKind(each.type));
  return secrets.flatMap(({ template }) => [
    ...literalsIn(member(template, 'stringData')),
    ...literalsIn(member(template, 'data')).map(decodeBase64),
  ]);
}

/** The fields that are marked or named as secret, and those whose text is part of one of these values of Secrets. */
export function secretFields(fields: readonly SpecField[], secretTexts: readonly string[]): SpecField[] {
  const candidates = new Masker();
  for (const { value } of fields) if (typeof value === 'string') candidates.conceal(value);
  const inSecrets = new Set<unknown>(secretTexts.flatMap((text) => candidates.foundIn(text)));
  return fields.filter(({ value, isSecret }) => isSecret ?? inSecrets.has(value));
}
