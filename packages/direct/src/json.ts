import { hash } from 'node:crypto';
import { valueAt } from '@trivet/core/backend';

export function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'base64url').slice(0, 16);
}

export const dig = (value: unknown, ...path: string[]): unknown => valueAt(value, path);
