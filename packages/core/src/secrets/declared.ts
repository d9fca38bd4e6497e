// What is known to be secret from the declarations alone, before anything is evaluated.
import { children, type Expr, member, type Path } from '@trivet/tracking';
import { Masker } from '../evaluate/mask.js';
import { isSecretKind } from '../kinds/facts.js';
import type { Declaration } from '../model.js';
import { decodeBase64 } from '../secret-data.js';
import type { SpecField } from './spec-fields.js';

/** The texts in a JSON value, each with its place. */
export function textsIn(root: unknown, isWanted = (_text: string): boolean => true): { path: Path; text: string }[] {
  const texts: { path: Path; text: string }[] = [];
  const path: (string | number)[] = [];
  const visit = (value: unknown): void => {
    if (typeof value === 'string' && isWanted(value)) texts.push({ path: [...path], text: value });
    if (typeof value !== 'object' || value === null) return;
    for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      path.push(key);
      visit(inner);
      path.pop();
    }
  };
  visit(root);
  return texts;
}

/** What names an object is never secret. */
const isIdentity = (path: Path): boolean => /^(apiVersion|kind|metadata\.name(space)?)$/.test(path.join('.'));

/** Gives a function that finds the fields of a manifest that hold one of these values. */
export function placesOf(secrets: readonly string[]): (manifest: object) => Path[] {
  if (secrets.length === 0) return () => [];
  const masker = new Masker();
  masker.conceal(secrets);
  // Most texts of one manifest are in the next one too.
  const verdicts = new Map<string, boolean>();
  const holdsSecret = (text: string): boolean => {
    const verdict = verdicts.get(text) ?? masker.foundIn(text).length > 0;
    verdicts.set(text, verdict);
    return verdict;
  };
  return (manifest) =>
    textsIn(manifest, holdsSecret)
      .map(({ path }) => path)
      .filter((path) => !isIdentity(path));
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
    // The spec may have given it in base64 already.
    ...literalsIn(member(template, 'data')).flatMap((text) => [text, decodeBase64(text)]),
  ]);
}

/** The fields that are marked or named as secret, and those whose text is part of one of these values of Secrets. */
export function secretFields(fields: readonly SpecField[], secretTexts: readonly string[]): SpecField[] {
  const candidates = new Masker();
  for (const { value } of fields) if (typeof value === 'string') candidates.conceal(value);
  const parts = new Set(secretTexts.flatMap((text) => candidates.foundIn(text)));
  // A number counts only as a whole value, or a port in a URL would be a secret.
  const wholes = new Set(secretTexts);
  const isInSecret = (value: string | number): boolean =>
    (typeof value === 'string' ? parts : wholes).has(String(value));
  return fields.filter(({ value, isSecret }) => isSecret ?? isInSecret(value));
}
