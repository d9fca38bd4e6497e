import { printable } from '@trivet/tracking';
import { decodeBase64, encodeBase64 } from '../secret-data.js';
import { Finder, type Match, SHORT } from '../secrets/finder.js';
import { readingsOf } from '../secrets/readings.js';

const MASK = '***';

/** Servers sometimes echo only one line of a value, and an error has lost its control characters. */
function formsOf(value: string): string[] {
  const lines = value.split('\n').map((line) => line.trim());
  const parts = [...lines, printable(value)].filter((part) => part.length >= SHORT);
  return [value, encodeBase64(value), ...parts];
}

/** Collects secret values, and hides them in text: as they are, quoted, URL-encoded or in base64. */
export class Masker {
  private readonly originals = new Set<string>();
  /** Most deploys never mask anything, so a value is indexed only when one does. */
  private readonly unindexed: string[] = [];
  private readonly finder = new Finder();
  private readonly originalsByForm = new Map<string, string[]>();

  secrets(): string[] {
    return [...this.originals];
  }

  conceal(value: unknown): void {
    if (typeof value === 'object' && value !== null) {
      for (const inner of Object.values(value)) this.conceal(inner);
    } else if ((typeof value === 'string' && value.trim() !== '') || typeof value === 'number') {
      const text = String(value);
      if (this.originals.has(text)) return;
      this.originals.add(text);
      this.unindexed.push(text);
    }
  }

  /** Conceals the values of a Secret, declared or live. */
  concealSecret({ data, stringData }: { data?: unknown; stringData?: unknown }): void {
    this.conceal(stringData);
    for (const value of Object.values(data ?? {}))
      this.conceal([value, typeof value === 'string' && decodeBase64(value)]);
  }

  mask(text: string): string {
    let masked = '';
    let done = 0;
    for (const { start, end } of this.matches(text).sort((a, b) => a.start - b.start)) {
      if (start >= done) masked += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return masked + text.slice(done);
  }

  /** The concealed values that `mask` would hide in this text. */
  foundIn(text: string): string[] {
    return [...new Set(this.matches(text).flatMap(({ value }) => this.originalsByForm.get(value) ?? []))];
  }

  private matches(text: string): Match[] {
    if (this.originals.size === 0) return [];
    this.index();
    return readingsOf(text).flatMap((reading, index) =>
      this.finder
        .find(reading.text)
        // Any word decodes as base64, to noise in which a short value turns up by chance.
        .filter(({ value }) => index === 0 || value.length >= SHORT || !reading.text.includes('\ufffd'))
        .map((match) => ({ ...reading.origin(match), value: match.value })),
    );
  }

  private index(): void {
    for (const original of this.unindexed.splice(0)) {
      for (const form of new Set(formsOf(original))) {
        this.finder.add(form);
        const originals = this.originalsByForm.get(form);
        if (originals) originals.push(original);
        else this.originalsByForm.set(form, [original]);
      }
    }
  }
}
