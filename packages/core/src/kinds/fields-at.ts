import { fieldOf, type Path } from '@trivet/tracking';

export interface Found {
  readonly path: Path;
  readonly value: unknown;
}

function search(value: unknown, [step, ...rest]: readonly string[], path: Path): Found[] {
  if (value === undefined || value === null) return [];
  if (step === undefined) return [{ path, value }];
  if (typeof value !== 'object') return [];
  if (step !== '*') return search(fieldOf(value, step), rest, [...path, step]);
  const parts = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return parts.flatMap(([key, part]) => search(part, rest, [...path, key]));
}

/** The fields that a pattern such as `spec.containers.*.name` finds. `*` is each item of a list, or field of a map. */
export const fieldsAt = (value: unknown, pattern: string): Found[] => search(value, pattern.split('.'), []);
