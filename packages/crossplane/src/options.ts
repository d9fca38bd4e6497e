import { TrivetError } from '@trivet/core';
import { suggest } from '@trivet/core/data';
import type { JsonObject } from './protocol.js';

/** How the function treats one kind. They travel in the Composition, as its step's input. */
export interface PipelineOptions {
  /** Compose a Usage for each dependency, so that what is used is deleted after its users. Off by default. */
  readonly usages?: boolean | undefined;
  /** List the emitted and the blocked resources in `status.trivet`. Off by default. */
  readonly structuredStatus?: boolean | undefined;
  /** Delete what is no longer declared at once, and not only when all the rest is ready. Off by default. */
  readonly deleteFirst?: boolean | undefined;
  /** The longest time between reconciles, and so how soon a change to an external is seen. Default 60. */
  readonly ttlSeconds?: number | undefined;
}

const isSwitch = (value: unknown): boolean => typeof value === 'boolean';
const checks = new Map<string, (value: unknown) => boolean>([
  ['usages', isSwitch],
  ['structuredStatus', isSwitch],
  ['deleteFirst', isSwitch],
  ['ttlSeconds', (value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= 86_400],
]);

export function readInput(input: JsonObject = {}): PipelineOptions {
  const { apiVersion: _version, kind: _kind, metadata: _metadata, ...options } = input;
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || checks.get(name)?.(value)) continue;
    const fix = checks.has(name)
      ? 'usages, structuredStatus and deleteFirst are true or false; ttlSeconds is a whole number from 1 to 86400.'
      : suggest(name, [...checks.keys()]);
    const problem = checks.has(name) ? `cannot be ${JSON.stringify(value)}` : 'is unknown';
    throw new TrivetError('invalid-option', `The option ${name} ${problem}.`, { fix, source: undefined });
  }
  return options;
}

/** The step's input, if any option is set. */
export function toInput({
  usages,
  structuredStatus,
  deleteFirst,
  ttlSeconds,
}: PipelineOptions): JsonObject | undefined {
  const given = Object.entries({ usages, structuredStatus, deleteFirst, ttlSeconds }).filter(
    ([, value]) => (value ?? false) !== false,
  );
  const input = { apiVersion: 'trivet.dev/v1alpha1', kind: 'Options', ...Object.fromEntries(given) };
  readInput(input);
  return given.length > 0 ? input : undefined;
}
