import { hash } from 'node:crypto';
import { valueAt } from '@trivet/core/data';

export function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'base64url').slice(0, 16);
}

export const dig = (value: unknown, ...path: string[]): unknown => valueAt(value, path);

/** The list at a path, or an empty one if there is none. */
export function listAt(value: unknown, ...path: string[]): unknown[] {
  const list = valueAt(value, path);
  return Array.isArray(list) ? list : [];
}
