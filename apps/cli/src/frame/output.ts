import { printable } from '@trivet/core/data';

export type Format = 'yaml' | 'json';

/** Writes a result to stdout, as it is. */
export function print(text: string): void {
  process.stdout.write(text);
}

/** Writes one line of progress or warning to stderr. */
export function note(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** JSON leaves these control characters as they are, and a terminal acts on some. */
const toJson = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(/[\u007f-\u009f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);

export async function printData(value: unknown, format: Format): Promise<void> {
  if (format === 'json') print(`${toJson(value)}\n`);
  else print((await import('@trivet/manifests/yaml')).toYaml(value));
}

/** Prints objects as kubectl reads them: YAML documents, or a v1 List. */
export async function printManifests(items: readonly object[], format: Format): Promise<void> {
  if (format === 'json') await printData({ apiVersion: 'v1', kind: 'List', items }, format);
  else print((await import('@trivet/manifests/yaml')).toYamlDocuments(items));
}
