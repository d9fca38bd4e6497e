import { readFileSync, statSync } from 'node:fs';
import { isPlainObject } from '@trivet/core/data';
import { construct, lineOf, type YamlDocument } from './construct.js';
import { type Place, yamlError } from './error.js';
import { MAX_EXPANSION, MAX_REPARSED } from './limits.js';
import { checkSize, split } from './split.js';

/** A Kubernetes object from a file, with where it starts. */
export interface ParsedManifest {
  readonly manifest: { apiVersion: string; kind: string; [field: string]: unknown };
  readonly file: string;
  readonly line: number;
}

/**
 * Reads YAML or JSON as kubectl does: `0644` is octal, `yes` is true, `<<` merges, a date is text, and the last of two
 * equal keys wins. Bytes may be UTF-8, or UTF-16 with a byte order mark. Empty documents are left out.
 *
 * @param file The name that errors give, with the line.
 *
 * @example
 * ```ts
 * import { parseYaml } from '@trivet/manifests';
 *
 * console.log(parseYaml('mode: 0644')[0]?.value); // { mode: 420 }
 * ```
 */
export function parseYaml(input: string | Uint8Array, file = 'YAML'): YamlDocument[] {
  const budget = { expansion: MAX_EXPANSION, reparsed: MAX_REPARSED };
  return split(input, file)
    .flatMap((chunk) => construct(chunk, budget))
    .filter(({ value }) => value !== null);
}

/**
 * Reads a values file: one map, or nothing. Several documents are refused, since none is the obvious one.
 *
 * @example
 * ```ts
 * import { parseValues } from '@trivet/manifests';
 *
 * console.log(parseValues('debug: yes')); // { debug: true }
 * ```
 */
export function parseValues(input: string | Uint8Array, file = 'values'): Record<string, unknown> {
  const [first, second] = parseYaml(input, file);
  if (!first) return {};
  if (second) {
    throw yamlError({ file, line: second.line }, 'a second document starts here', 'Put each in a file of its own.');
  }
  if (isPlainObject(first.value)) return first.value;
  throw yamlError({ file, line: first.line }, 'values must be a map', 'Write one `name: value` for each field.');
}

function objectsOf(value: unknown, place: Required<Place>, implied: object = {}): ParsedManifest[] {
  const fix = 'Each document needs `apiVersion`, `kind` and `metadata.name`.';
  if (!isPlainObject(value)) throw yamlError(place, 'this is not a Kubernetes object', fix);
  const here = { file: place.file, line: lineOf.get(value) ?? place.line };
  const object: Record<string, unknown> = value.kind || value.apiVersion ? value : { ...implied, ...value };
  const { apiVersion, kind, items } = object;
  if (typeof kind !== 'string' || !kind) throw yamlError(here, 'the object has no `kind`', fix);
  if (typeof apiVersion !== 'string' || !apiVersion) throw yamlError(here, `the ${kind} has no \`apiVersion\``, fix);
  const isList = Array.isArray(items) || kind === 'List' || (items === null && kind.endsWith('List'));
  if (!isList) return [{ manifest: { ...object, apiVersion, kind }, ...here }];
  // The items of a typed list, such as a ConfigMapList, take their kind from it.
  const ofItems = { apiVersion, kind: kind.replace(/List$/, '') };
  return [items ?? []].flat().flatMap((item) => objectsOf(item, here, ofItems));
}

/**
 * Reads the Kubernetes objects in YAML or JSON, as {@link parseYaml} does, with each `List` unpacked.
 *
 * @example
 * ```ts
 * import { parseManifests, readYamlFile } from '@trivet/manifests';
 *
 * export const objectsIn = (file: string) => parseManifests(readYamlFile(file), file);
 * ```
 */
export function parseManifests(input: string | Uint8Array, file = 'YAML'): ParsedManifest[] {
  return parseYaml(input, file).flatMap(({ value, line }) => objectsOf(value, { file, line }));
}

/**
 * The bytes of a file for the functions above. Refuses a file that is too large before reading it.
 *
 * @example
 * ```ts
 * import { parseValues, readYamlFile } from '@trivet/manifests';
 *
 * export const valuesIn = (file: string) => parseValues(readYamlFile(file), file);
 * ```
 */
export function readYamlFile(file: string): Uint8Array {
  try {
    checkSize(statSync(file).size, file);
    return readFileSync(file);
  } catch (error) {
    if (!(error instanceof Error && 'errno' in error && 'code' in error)) throw error;
    const problem = { ENOENT: 'there is no such file', EISDIR: 'this is a folder' }[String(error.code)];
    throw yamlError({ file }, problem ?? `the file cannot be read (${error.code})`, 'Check the path.');
  }
}
