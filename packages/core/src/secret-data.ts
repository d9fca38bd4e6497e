import { isPlainObject } from '@trivet/tracking';
import { isSecretKind } from './kinds/facts.js';
import type { Manifest } from './model.js';

export const encodeBase64 = (text: string): string => Buffer.from(text).toString('base64');
export const decodeBase64 = (text: string): string => Buffer.from(text, 'base64').toString();

/**
 * A Secret with its `stringData` moved into `data`; any other manifest as it is.
 * Apply this form, because the server keeps a key that is merely dropped from `stringData`.
 */
export function foldStringData(manifest: Manifest): Manifest {
  const { stringData, ...rest } = manifest;
  if (!isSecretKind(manifest) || !isPlainObject(stringData)) return manifest;
  // A value of the wrong type is left for the server to refuse.
  if (Object.values(stringData).some((value) => typeof value !== 'string')) return manifest;
  const encoded = Object.entries(stringData).map(([key, value]) => [key, encodeBase64(value as string)]);
  return { ...rest, data: { ...(manifest.data as object), ...Object.fromEntries(encoded) } };
}
