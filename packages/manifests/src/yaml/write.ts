import { yamlError } from './error.js';
import { MAX_DEPTH } from './limits.js';
import { dumpYaml, writeKey, writeScalar } from './write-scalar.js';

const OUTPUT = { file: 'YAML output' };

/** `value` as JSON would take it, one level deep. `key` names it in a refusal. */
function asJson(value: unknown, key: string | number): unknown {
  if (typeof value === 'string') return value;
  if (typeof value === 'object')
    return value && 'toJSON' in value && typeof value.toJSON === 'function' ? value.toJSON() : value;
  if (typeof value === 'boolean' || value === undefined || Number.isFinite(value)) return value;
  const what = typeof value === 'number' ? String(value) : `a ${typeof value}`;
  throw yamlError(OUTPUT, `"${key}" is ${what}, which JSON cannot hold`, 'Use a JSON value.');
}

/** Blank lines stay blank. */
const indented = (text: string, margin: string): string =>
  text.includes('\n') ? text.replace(/\n(?=[^\n])/g, margin) : text;

/**
 * Lays out lists and maps, and leaves quoting to js-yaml, once for each distinct text. Given a whole document, js-yaml
 * tries every key and value against its grammar each time, which takes several times as long.
 */
class Writer {
  private readonly keys = new Map<string, string>();
  private readonly scalars = new Map<string | number, string>();

  /**
   * `value`, inside a collection whose lines start with `margin`: a line break and spaces.
   * `lead` goes before a list or a map that is not empty, and a space before anything else.
   */
  value(value: unknown, margin: string, lead: string): string {
    if (typeof value === 'string' || typeof value === 'number') {
      return ` ${indented(remember(this.scalars, value, writeScalar), margin)}`;
    }
    if (typeof value !== 'object' || value === null) return ` ${value ?? null}`;
    const block = this.block(value, `${margin}  `);
    return block ? lead + block : Array.isArray(value) ? ' []' : ' {}';
  }

  /** The entries of a list or a map, with `margin` between them. */
  block(value: object, margin: string): string {
    if (margin.length > 2 * MAX_DEPTH) {
      throw yamlError(OUTPUT, `a value holds itself, or is nested more than ${MAX_DEPTH} deep`, 'Use a JSON value.');
    }
    let text = '';
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        text += `${text && margin}-${this.value(asJson(value[index], index), margin, ' ')}`;
      }
      return text;
    }
    const lead = `${margin}  `;
    for (const key of Object.keys(value)) {
      const field = asJson(Reflect.get(value, key), key);
      if (field === undefined) continue;
      text += (text && margin) + indented(remember(this.keys, key, writeKey), margin) + this.value(field, margin, lead);
    }
    return text;
  }

  document(given: unknown): string {
    const value = asJson(given, '') ?? null;
    if (typeof value !== 'object' || value === null) return dumpYaml(value);
    return `${this.block(value, '\n') || (Array.isArray(value) ? '[]' : '{}')}\n`;
  }
}

function remember<Key>(known: Map<Key, string>, key: Key, write: (key: Key) => string): string {
  let text = known.get(key);
  if (text === undefined) {
    text = write(key);
    known.set(key, text);
  }
  return text;
}

/**
 * Writes one document that kubectl reads back as the same JSON value. Keys keep their order, `undefined` is left out,
 * long lines are never folded, and there are no anchors.
 *
 * @example
 * ```ts
 * import { toYaml } from '@trivet/manifests';
 *
 * export const text = toYaml({ debug: 'yes' }); // 'yes' is quoted, so that it stays text
 * ```
 */
export const toYaml = (value: unknown): string => new Writer().document(value);

/**
 * Writes documents as {@link toYaml} does, separated by `---`.
 *
 * @example
 * ```ts
 * import { type Composition, render } from '@trivet/core';
 * import { toYamlDocuments } from '@trivet/manifests';
 *
 * export const print = (app: Composition) => toYamlDocuments(render(app, { name: 'shop' }).objects);
 * ```
 */
export function toYamlDocuments(values: readonly unknown[]): string {
  const writer = new Writer();
  return values.map((value) => writer.document(value)).join('---\n');
}
