// What a composition can do only on Crossplane. The other back ends refuse each of these by name.
import { type Input, type Json, type Pending, type PendingValue, TrivetError } from '@trivet/core';
import { declareExtension, type Extension } from '@trivet/core/backend';

export type Feature = 'pipelineContext' | 'setPipelineContext' | 'stepCredential' | 'connectionDetail' | 'setCondition';

function declare<Result>(feature: Feature, input: object, extra?: Partial<Extension>): Pending<Result> {
  return declareExtension({ backend: 'crossplane', feature, input, ...extra });
}

/**
 * What an earlier step left in the pipeline's context. Its readers wait while it is missing, unless they use `orElse`.
 *
 * @example
 * ```ts
 * import { pipelineContext } from '@trivet/crossplane';
 *
 * export const region = () => pipelineContext<{ region: string }>('apiextensions.crossplane.io/environment').region;
 * ```
 */
export function pipelineContext<T = Json>(key: string): Pending<T> {
  return declare('pipelineContext', { key }, { lacks: `missing under "${key}" in the pipeline's context` });
}

/**
 * Leaves a value in the pipeline's context for later steps, once it is resolved.
 *
 * @example
 * ```ts
 * import type { Pending } from '@trivet/core';
 * import { setPipelineContext } from '@trivet/crossplane';
 *
 * export const shareVpc = (id: Pending<string>) => setPipelineContext('example.com/network', { id });
 * ```
 */
export function setPipelineContext(key: string, value: unknown): void {
  declare('setPipelineContext', { key, value });
}

/**
 * One value, as text, of the credentials that the Composition gives this step. It is masked like a Secret's.
 *
 * @example
 * ```ts
 * import { stepCredential } from '@trivet/crossplane';
 * import { secret } from '@trivet/kinds';
 *
 * export const token = () => secret('token', { stringData: { token: stepCredential('api', 'token') } });
 * ```
 */
export function stepCredential(name: string, key: string): Pending<string> {
  return declare(
    'stepCredential',
    { name, key },
    { secret: true, lacks: `the step's credentials "${name}" have no "${key}"` },
  );
}

/**
 * One connection detail, as text, of a composed resource that is ready. It is masked like a Secret's values.
 *
 * @example
 * ```ts
 * import type { Handle } from '@trivet/core';
 * import { connectionDetail } from '@trivet/crossplane';
 *
 * export const urlOf = (database: Handle<{ metadata: { uid: string } }>) =>
 *   `postgres://${connectionDetail(database, 'endpoint')}/app`;
 * ```
 */
export function connectionDetail(
  resource: { metadata: { uid: PendingValue<string | undefined> } },
  key: string,
): Pending<string> {
  return declare(
    'connectionDetail',
    { uid: resource.metadata.uid, key },
    { secret: true, lacks: `there is no connection detail "${key}"` },
  );
}

export interface CustomCondition {
  status: boolean;
  /** One word, such as `Migrated`. */
  reason: string;
  message?: string;
}

export const OWN_CONDITION = 'TrivetReady';
const RESERVED = ['Ready', 'Synced', 'Healthy', 'UpToDate', 'Responsive', OWN_CONDITION];

/**
 * Sets a condition on the composite. It is `Unknown` while a value that it reads is missing.
 *
 * @example
 * ```ts
 * import { type Handle, isReady } from '@trivet/core';
 * import { setCondition } from '@trivet/crossplane';
 *
 * export const report = (job: Handle) => setCondition('Migrated', { status: isReady(job), reason: 'Observed' });
 * ```
 */
export function setCondition(type: string, condition: Input<CustomCondition>): void {
  if (!/^[A-Za-z]([\w./-]*\w)?$/.test(type) || RESERVED.includes(type)) {
    const fix = `Choose a word such as DatabaseReady, and none of ${RESERVED.join(', ')}.`;
    throw new TrivetError('invalid-value', `${JSON.stringify(type)} cannot be the type of a condition.`, { fix });
  }
  declare('setCondition', condition, { payload: type });
}
