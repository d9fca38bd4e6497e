// In YAML, a field with no value is null. `kubectl apply` leaves it out, while a server-side apply would own the field.
import type { ApiError, KubeObject } from '@trivet/client';
import type { Path } from '@trivet/core';
import { isPlainObject } from '@trivet/core/data';
import { isBuiltIn } from '@trivet/core/kubernetes';
import { flatPath, withValue } from './paths.js';

function hasNulls(value: unknown): boolean {
  return typeof value === 'object' && (value === null || Object.values(value).some(hasNulls));
}

/** The same value, or a copy of it without the null fields for which `isLeftOut` holds. */
function dropNulls<Value>(value: Value, isLeftOut: (path: Path) => boolean, path: Path = []): Value {
  if (!hasNulls(value)) return value;
  if (Array.isArray(value)) return value.map((item, index) => dropNulls(item, isLeftOut, [...path, index])) as Value;
  if (!isPlainObject(value)) return value;
  const fields = Object.entries(value).filter(([key, field]) => field !== null || !isLeftOut([...path, key]));
  return Object.fromEntries(fields.map(([key, field]) => [key, dropNulls(field, isLeftOut, [...path, key])])) as Value;
}

/** kubectl makes one exception: an annotation with no value is there, and is empty. */
function withEmptyAnnotations(manifest: KubeObject): KubeObject {
  const annotations = Object.entries(manifest.metadata.annotations ?? {});
  if (annotations.every(([, value]) => value !== null)) return manifest;
  const filled = annotations.map(([key, value]) => [key, value ?? '']);
  return withValue(manifest, ['metadata', 'annotations'], Object.fromEntries(filled));
}

/**
 * No built-in field is nullable. One of a custom resource may be, as a HelmRelease's values are, so those stay for now.
 */
export function withoutPlainNulls(manifest: KubeObject): KubeObject {
  const isCustom = !isBuiltIn(manifest.apiVersion);
  const isPlain = ([field]: Path): boolean => !isCustom || field === 'metadata' || field === 'status';
  return dropNulls(withEmptyAnnotations(manifest), isPlain);
}

/**
 * The manifest without the nulls that the server has just refused, or nothing if it refused none. Asking the server
 * takes no right to read the CRD, and is never behind it.
 */
export function withoutRefusedNulls(manifest: KubeObject, { causes, message }: ApiError): KubeObject | undefined {
  const invalid = causes.map(({ field = '' }) => field);
  const undeclared = [...message.matchAll(/\.(\S+): field not declared in schema/g)].map(([, field = '']) => field);
  // An item's index is that of the merged list, or is given by its keys, so it is left out of the comparison.
  const named = new Set(
    [...invalid, ...undeclared].map((field) => flatPath(field.replace(/\[(\d+|[^\]]*=[^\]]*)\]/g, ''))),
  );
  let isChanged = false;
  const rest = dropNulls(manifest, (path) => {
    const isNamed = named.has(path.filter((key) => typeof key === 'string').join('.'));
    isChanged ||= isNamed;
    return isNamed;
  });
  return isChanged ? rest : undefined;
}
