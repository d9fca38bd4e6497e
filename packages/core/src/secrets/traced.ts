// The secrets of one run of a body: those of its spec, and of the specs of the compositions nested in it.
import { singleton } from '@trivet/tracking';
import { Masker } from '../evaluate/mask.js';
import { jsonSchemaOf, type Schema } from '../schema/standard.js';
import type { Tracer } from '../trace/tracer.js';
import { secretFields, textsOfSecrets } from './declared.js';
import { maskedError } from './masked-error.js';
import { fieldsOfSpec, type SpecField, secretsAmong } from './spec-fields.js';

const fieldsByTracer = singleton('spec-fields', () => new WeakMap<Tracer, SpecField[][]>());

const fieldsOf = (tracer: Tracer): SpecField[] => fieldsByTracer.get(tracer)?.flat() ?? [];

/** Remembers a spec that a body is about to be given. */
export function noteSpec(tracer: Tracer, schema: Schema, spec: unknown): void {
  const specs = fieldsByTracer.get(tracer) ?? [];
  specs.push(fieldsOfSpec(jsonSchemaOf(schema), spec));
  fieldsByTracer.set(tracer, specs);
}

/** The values that are secret by their schema or their name. */
export function secretsOfRun(tracer: Tracer): string[] {
  return secretsAmong(fieldsOf(tracer));
}

/** An error of this run, without those values, nor the values of the Secrets that it had declared by then. */
export function withoutSecretsOfRun(error: unknown, tracer: Tracer): unknown {
  const masker = new Masker();
  const texts = textsOfSecrets(tracer.declarations.values());
  masker.conceal(texts.filter((text) => /\w/.test(text)));
  masker.conceal(secretFields(fieldsOf(tracer), texts).map(({ value }) => value));
  return maskedError(error, masker);
}
