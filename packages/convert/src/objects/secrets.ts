// Moves the values of Secrets out of the source, and into the spec.
import { isUtf8 } from 'node:buffer';
import { TrivetError } from '@trivet/core';
import { isPlainObject } from '@trivet/core/data';
import { isSecretKind } from '@trivet/core/kubernetes';
import { fieldOf, objectOf } from '../code/literals.js';
import { Names, wordsOf } from '../code/names.js';
import { describe, isSecretValue, SECRET_MAPS } from '../read.js';
import { fieldsIn, type Item } from './item.js';

/** Shorter ones turn up anywhere. */
const TELLING_LENGTH = 8;

/** One key of a Secret. */
interface SecretValue {
  readonly key: string;
  /** Its name in the spec, below the Secret's. */
  readonly field: string;
  readonly value: string;
  /** Bytes that are no text stay in base64. */
  readonly isEncoded: boolean;
}

/** The values of each Secret that has any. */
export type Secrets = ReadonlyMap<Item, readonly SecretValue[]>;

function entriesOf(item: Item, map: string): [key: string, value: string][] {
  const given = item.object[map] ?? {};
  if (isPlainObject(given) && Object.values(given).every((value) => typeof value === 'string')) {
    return Object.entries(given as Record<string, string>);
  }
  const problem = `${map} of the ${describe(item)} must be a map of texts`;
  const source = { file: item.file, line: item.line };
  throw new TrivetError('invalid-manifest', problem, { fix: 'Quote its values.', source });
}

function decoded(encoded: string): Pick<SecretValue, 'value' | 'isEncoded'> {
  const bytes = Buffer.from(encoded, 'base64');
  const isText = bytes.toString('base64') === encoded.replaceAll('\n', '') && isUtf8(bytes);
  return isText ? { value: bytes.toString(), isEncoded: false } : { value: encoded, isEncoded: true };
}

/** As on the server, `stringData` wins over `data`. */
function valuesOf(item: Item): SecretValue[] {
  const values = new Map(entriesOf(item, 'data').map(([key, value]) => [key, decoded(value)]));
  for (const [key, value] of entriesOf(item, 'stringData')) values.set(key, { value, isEncoded: false });
  const fields = new Names();
  return [...values].map(([key, each]) => {
    const field = fields.claim([...wordsOf(key), ...(each.isEncoded ? ['base64'] : [])]);
    return { key, field, ...each };
  });
}

export function secretsOf(items: readonly Item[]): Secrets {
  const secrets = items.filter(({ object }) => isSecretKind(object)).map((item) => [item, valuesOf(item)] as const);
  return new Map(secrets.filter(([, values]) => values.length > 0));
}

/** The code of `data` and `stringData`, of those that the Secret needs. */
export function secretMapsOf({ variable }: Item, values: readonly SecretValue[]): Map<string, string> {
  const maps = new Map<string, string>();
  for (const map of SECRET_MAPS) {
    const held = values.filter(({ isEncoded }) => isEncoded === (map === 'data'));
    const fields = held.map(({ key, field }) => fieldOf(key, `spec.${variable}.${field}`));
    if (fields.length > 0) maps.set(map, objectOf(fields));
  }
  return maps;
}

export function schemaOf(secrets: Secrets): string {
  const groups = [...secrets].map(([{ variable }, values]) => {
    const fields = values.map(({ field }) => fieldOf(field, 'z.string()'));
    return fieldOf(variable, `z.object(${objectOf(fields)}).meta({ secret: true })`);
  });
  return `z.object(${objectOf(groups)})`;
}

export function specOf(secrets: Secrets): Record<string, Record<string, string>> {
  const groups = [...secrets].map(([{ variable }, values]) => {
    return [variable, Object.fromEntries(values.map(({ field, value }) => [field, value]))];
  });
  return Object.fromEntries(groups);
}

/** Whether a copy is meant as one cannot be told, so it stays in the source, with a note. */
export function notesOnCopies(secrets: Secrets, items: readonly Item[]): string[] {
  const textsOf = (item: Item): string[] => {
    const fields = [...fieldsIn(item.object)];
    const open = fields.filter(({ path }) => !isSecretValue(item, path));
    return open.map(({ value }) => value).filter((value) => typeof value === 'string');
  };
  const texts = secrets.size === 0 ? [] : items.map((item) => ({ item, text: textsOf(item).join('\0') }));

  return [...secrets].flatMap(([secret, values]) =>
    values.flatMap(({ key, field, value }) => {
      const holder = value.length >= TELLING_LENGTH && texts.find(({ text }) => text.includes(value));
      if (!holder) return [];
      const where = `The value of ${key} in the ${describe(secret)} also stands in ${holder.item.id}.`;
      return `${where} If it is secret, write spec.${secret.variable}.${field} there.`;
    }),
  );
}
