import { Client } from './client.js';
import { Connections } from './connections.js';
import { Discovery } from './discovery.js';
import { ClientError } from './errors.js';
import { createAgent } from './proxy.js';
import { defaultRetry, type RetryPolicy } from './retry.js';
import { findTarget, type TargetOptions } from './target.js';
import { type Scope, Transport } from './transport.js';
import type { Logger } from './types.js';

export interface ClientOptions extends TargetOptions, Pick<Scope, 'onWarning'> {
  readonly retry?: Partial<RetryPolicy> | undefined;
  /** How long one attempt at a request may take. Default 30,000. */
  readonly requestTimeoutMs?: number | undefined;
  /** How often to list when watching is not permitted. Default 1,000. */
  readonly pollIntervalMs?: number | undefined;
  readonly logger?: Logger | undefined;
}

/**
 * Reads the configuration as kubectl does. Nothing is sent until the first request.
 *
 * @example
 * ```ts
 * import { createClient } from '@trivet/client';
 *
 * const client = await createClient({ context: 'staging' });
 * const { items } = await client.list({ apiVersion: 'v1', kind: 'Pod', namespace: 'prod' });
 * const settings = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'pods' }, data: { count: `${items.length}` } };
 * await client.apply(settings, { fieldManager: 'census' });
 * ```
 */
export async function createClient(options: ClientOptions = {}): Promise<Client> {
  const { requestTimeoutMs = 30_000, pollIntervalMs = 1000, logger, onWarning } = options;
  const {
    attempts = defaultRetry.attempts,
    initialDelayMs = defaultRetry.initialDelayMs,
    maxDelayMs = defaultRetry.maxDelayMs,
  } = options.retry ?? {};
  const retry = { attempts, initialDelayMs, maxDelayMs };
  for (const [name, value] of Object.entries({ ...retry, requestTimeoutMs, pollIntervalMs })) {
    // A timer set beyond 2^31 ms fires at once.
    if (!(value >= 1 && value <= 1e9)) {
      throw new ClientError('invalid-option', `${name} cannot be ${value}.`, 'Give a number from 1 to 1e9.');
    }
  }
  const target = await findTarget(options);
  const transport = new Transport(
    target,
    { retry, requestTimeoutMs, pollIntervalMs, logger },
    new Connections(target, await createAgent(target)),
  );
  return new Client(transport, new Discovery(transport), { onWarning });
}
