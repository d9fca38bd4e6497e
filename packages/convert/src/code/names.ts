/** `cert-manager.io` and `HTTPRoute` have the words cert, manager, io, and http, route. */
export function wordsOf(text: string): string[] {
  const words = text.match(/[A-Z]+\d*(?![a-z])|[A-Z]?[a-z\d]+/g) ?? [];
  return words.map((word) => word.toLowerCase());
}

export const pascalCase = (words: readonly string[]): string =>
  words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');

/** It starts with a letter, as kro wants of an id or a field. */
function camelCase([first = 'value', ...rest]: readonly string[]): string {
  return (/^\d/.test(first) ? `n${first}` : first) + pascalCase(rest);
}

/** Hands out each name once, and numbers the repeats. */
export class Names {
  readonly #taken: Set<string>;

  constructor(taken: Iterable<string> = []) {
    this.#taken = new Set(taken);
  }

  claim(words: readonly string[]): string {
    const wanted = camelCase(words);
    let name = wanted;
    for (let count = 2; this.#taken.has(name); count++) name = `${wanted}${count}`;
    this.#taken.add(name);
    return name;
  }
}
