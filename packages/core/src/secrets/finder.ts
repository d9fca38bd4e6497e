import type { Span } from './readings.js';

/** Below this length a value is found only as a whole word, or masking it would shred every message. */
export const SHORT = 6;

/** What lies within a match this long is not searched, since a text of one repeated letter would match at each. */
const LONG = 256;

const isInWord = (character: string): boolean => /[\w-]/.test(character);

export interface Match extends Span {
  readonly value: string;
}

/** Finds any number of values in one pass over a text. At each place it looks up the values that start as that does. */
export class Finder {
  readonly #values = new Set<string>();
  readonly #firstLetters = new Set<number>();
  readonly #lengthsByStart = new Map<string, Set<number>>();
  readonly #shortLengths = new Set<number>();

  add(value: string): void {
    this.#values.add(value);
    this.#firstLetters.add(value.charCodeAt(0));
    if (value.length < SHORT) {
      this.#shortLengths.add(value.length);
      return;
    }
    const start = value.slice(0, SHORT);
    this.#lengthsByStart.set(start, (this.#lengthsByStart.get(start) ?? new Set<number>()).add(value.length));
  }

  find(text: string): Match[] {
    const matches: Match[] = [];
    for (let start = 0; start < text.length; start++) {
      if (!this.#firstLetters.has(text.charCodeAt(start))) continue;
      const here = this.#matchesAt(text, start);
      matches.push(...here);
      const long = here.find(({ value }) => value.length > LONG);
      if (long) start = long.end - 1;
    }
    return matches;
  }

  #matchesAt(text: string, start: number): Match[] {
    const lengths = [...(this.#lengthsByStart.get(text.slice(start, start + SHORT)) ?? [])];
    if (this.#shortLengths.size > 0 && !isInWord(text.charAt(start - 1))) {
      lengths.push(...[...this.#shortLengths].filter((length) => !isInWord(text.charAt(start + length))));
    }
    return lengths
      .filter((length) => start + length <= text.length)
      .map((length) => ({ start, end: start + length, value: text.slice(start, start + length) }))
      .filter(({ value }) => this.#values.has(value));
  }
}
