import { escapePattern } from '../escape-pattern.js';
import { decodeBase64, encodeBase64 } from '../secret-data.js';

const MASK = '***';

/** Below this length a value is masked only as a whole word, or it would shred every message. */
const SHORT = 6;

/** Collects secret values, and hides them in text. */
export class Masker {
  private readonly originals = new Set<string>();
  private readonly values = new Set<string>();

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
      // Servers echo a value quoted, and sometimes only one of its lines.
      const lines = text.split('\n').filter((line) => line.trim().length >= SHORT);
      for (const form of [text, JSON.stringify(text).slice(1, -1), encodeBase64(text), ...lines]) this.values.add(form);
    }
  }

  /** Conceals the values of a Secret, declared or live. */
  concealSecret({ data, stringData }: { data?: unknown; stringData?: unknown }): void {
    this.conceal(stringData);
    for (const value of Object.values(data ?? {}))
      this.conceal([value, typeof value === 'string' && decodeBase64(value)]);
  }

  mask(text: string): string {
    if (this.values.size === 0) return text;
    const present = [...this.values].filter((value) => text.includes(value)).sort((a, b) => b.length - a.length);
    return present.reduce(
      (masked, value) =>
        masked.replaceAll(
          value.length < SHORT ? new RegExp(`(?<![\\w-])${escapePattern(value)}(?![\\w-])`, 'g') : value,
          MASK,
        ),
      text,
    );
  }
}
