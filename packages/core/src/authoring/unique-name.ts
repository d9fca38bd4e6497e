import { call, currentRun, type Pending, type PendingValue, refuse, type Scalar } from '@trivet/tracking';
import { OPERATIONS } from '../operations.js';
import { activeTracer } from '../trace/tracer.js';

/** Names that this makes are stored in clusters, and kro computes the same ones in CEL: it must never change. */
function nameOf(...parts: unknown[]): string {
  if (parts.length === 0 || parts.some((part) => !['string', 'number', 'boolean'].includes(typeof part))) {
    refuse(
      'invalid-value',
      'uniqueName needs one or more strings, numbers or booleans.',
      'Give an absent part a default.',
    );
  }
  // Loaded here, since most programs never need it and it is slow to import.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const digest = createHash('sha256').update(parts.join('\n')).digest('base64');
  const suffix = digest.replace(/[+/=]/g, '').toLowerCase().slice(0, 8);
  const words = parts.join('-').match(/[A-Za-z0-9]+/g) ?? [];
  const stem = words.join('-').toLowerCase().slice(0, 54).replace(/-$/, '');
  return stem ? `${stem}-${suffix}` : suffix;
}

/**
 * A stable RFC 1123 label of at most 63 characters: the parts, cleaned and shortened, and a hash of all of them.
 * It is Pending if a part is.
 *
 * @example
 * ```ts
 * import { uniqueName } from '@trivet/core';
 * import { simpleJob } from '@trivet/kinds';
 *
 * // A new image gives a new name, and so a new Job.
 * export const migrate = (image: string) => simpleJob('migrate', { metadata: { name: uniqueName('migrate', image) }, image });
 * ```
 */
export function uniqueName(...parts: readonly Scalar[]): string;
export function uniqueName(...parts: readonly (Scalar | PendingValue<Scalar>)[]): Pending<string>;
export function uniqueName(...parts: readonly unknown[]): unknown {
  if (!currentRun()) return nameOf(...parts);
  const tracer = activeTracer('uniqueName');
  const args = parts.map((part) => tracer.capture(part));
  if (args.every(({ kind }) => kind === 'literal')) return nameOf(...parts);
  return tracer.produce(call(OPERATIONS.uniqueName, nameOf, args));
}
