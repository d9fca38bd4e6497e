import {
  call,
  describe,
  type Expr,
  type Input,
  member,
  type Pending,
  type PendingValue,
  refuse,
} from '@trivet/tracking';
import { isSecretKind } from '../kinds/facts.js';
import { OPERATIONS } from '../operations.js';
import { decodeBase64 } from '../secret-data.js';
import { activeTracer } from '../trace/tracer.js';
import { declarationOf, type Handle } from './handles.js';
import { declareResource, type ResourceOptions } from './resource.js';

const decode = (text: string | undefined): string | undefined => (text === undefined ? text : decodeBase64(text));

/**
 * The value of one key of a Secret, decoded. The handle's `data` reads as base64.
 *
 * @example
 * ```ts
 * import { secretValue } from '@trivet/core';
 * import { secret } from '@trivet/kinds';
 *
 * export function databaseUrl() {
 *   const login = secret.external('login', { name: 'postgres' });
 *   return `postgres://app:${secretValue(login, 'password')}@postgres/app`;
 * }
 * ```
 */
export function secretValue(
  secret: PendingValue<{ data?: Record<string, string> | undefined }> | undefined,
  key: string,
): Pending<string> {
  const tracer = activeTracer('secretValue');
  const handle = tracer.capture(secret);
  if (secret !== undefined) {
    const declaration = declarationOf(secret, 'secretValue');
    if (declaration.role === 'extension' || !isSecretKind(declaration.type)) {
      refuse('not-a-handle', 'secretValue needs a Secret.', 'Read other kinds by their fields.', declaration.id);
    }
    const keys = declaration.role === 'resource' && declaration.generated?.keys;
    const given = member(declaration.template, 'stringData');
    if (keys && !keys.includes(key) && given.kind === 'literal') {
      refuse('unknown-field', `This Secret has no key "${key}".`, `Choose from: ${keys.join(', ')}.`, declaration.id);
    }
  }
  const name = tracer.capture(key);
  if (name.kind !== 'literal') {
    refuse(
      'pending-misuse',
      `The key ${describe(name)} must be known while the body runs.`,
      'Use derive(secret.data, …).',
    );
  }
  const value: Expr = call(OPERATIONS.secretValue, decode, [member(member(handle, 'data'), key)]);
  return tracer.produce(value) as Pending<string>;
}

export interface GeneratedSecretBody {
  /** The keys that get a random value of letters and digits. */
  readonly keys: readonly string[];
  /** Of each value. 32 by default. */
  readonly length?: number;
  readonly metadata?: Input<{
    name?: string;
    namespace?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
  }>;
  readonly type?: string;
  /** Values that are not random, such as a user name. */
  readonly stringData?: Input<Record<string, string>>;
}

export interface GeneratedSecret {
  metadata: { name: string; namespace: string; uid: string };
  data: Record<string, string>;
}

/**
 * A Secret with random values, made once and then kept.
 *
 * @example
 * ```ts
 * import { generatedSecret } from '@trivet/core';
 *
 * export const login = () => generatedSecret('login', { keys: ['password'], stringData: { user: 'app' } });
 * ```
 */
export function generatedSecret(
  id: string,
  { keys, length = 32, ...body }: GeneratedSecretBody,
  options?: ResourceOptions<GeneratedSecret>,
): Handle<GeneratedSecret> {
  const isKey = (key: unknown): boolean => typeof key === 'string' && /^[-\w.]+$/.test(key);
  if (
    !Array.isArray(keys) ||
    keys.length === 0 ||
    !keys.every(isKey) ||
    !Number.isInteger(length) ||
    length < 8 ||
    length > 4096
  ) {
    const problem = 'generatedSecret needs keys of letters, digits, "-", "_" and ".", and a length from 8 to 4096.';
    refuse('invalid-value', problem, 'Write generatedSecret(id, { keys: ["password"] }).', id);
  }
  const type = { apiVersion: 'v1', kind: 'Secret', namespaced: true, plural: 'secrets' };
  return declareResource(type, id, body, options, { keys: [...keys], length }) as never;
}
