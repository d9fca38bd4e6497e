import { channel } from 'node:diagnostics_channel';
import { type Json, type Pending, type Resolved, TrivetError } from '@trivet/core';
import { declareExtension, type ExtensionDeclaration, type ResolvedMember } from '@trivet/core/backend';
import { orAbort } from './abortable.js';
import { messageOf } from './errors.js';
import type { Session } from './session.js';

export interface StepContext {
  /** Aborts when the deploy fails, times out or is stopped. The deploy does not wait for a step that ignores it. */
  readonly signal: AbortSignal;
}

export interface StepOptions {
  /** What must be ready first, beyond what the inputs read. */
  readonly dependsOn?: object | undefined;
  /** Mask the result like a Secret's values. */
  readonly secret?: boolean | undefined;
}

/**
 * An action that runs during a deploy, once its inputs are there. Its result, which must be JSON, is Pending.
 * It runs on every deploy, so it should be safe to repeat. `diff` and `rollback` never run it, and only the direct
 * back end accepts it.
 *
 * @example
 * ```ts
 * import type { Pending } from '@trivet/core';
 * import { step } from '@trivet/direct';
 *
 * export function register(ip: Pending<string>) {
 *   return step('dns', { ip }, async ({ ip }, { signal }) => {
 *     const response = await fetch('https://dns.example.com/records', { method: 'POST', body: ip, signal });
 *     return response.text();
 *   });
 * }
 * ```
 */
export function step<const Inputs, Result>(
  id: string,
  inputs: Inputs,
  fn: (inputs: Resolved<Inputs>, context: StepContext) => Result | Promise<Result>,
  { dependsOn, secret }: StepOptions = {},
): Pending<Result> {
  if (typeof fn !== 'function') {
    throw new TrivetError('invalid-value', 'step needs a function.', {
      fix: 'Write step(id, inputs, async (inputs) => …).',
      id,
    });
  }
  return declareExtension({ backend: 'direct', feature: 'step', id, input: inputs, payload: fn, dependsOn, secret });
}

export async function runStep(
  { signal, mask }: Session,
  { id, declaration, input, sensitive }: ResolvedMember,
): Promise<Json | undefined> {
  const { payload, site, secret } = declaration as ExtensionDeclaration;
  const fn = payload as (inputs: unknown, context: StepContext) => unknown;
  try {
    signal.throwIfAborted();
    // Tells a command line that a loop may follow, which Ctrl-C must be able to end.
    channel('trivet.user-code').publish(undefined);
    const result = await orAbort(Promise.resolve(fn(input, { signal })), signal);
    const json = JSON.stringify(result, (_, value) => {
      if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`its result holds ${value}`);
      return value;
    });
    return json === undefined ? undefined : JSON.parse(json);
  } catch (cause) {
    signal.throwIfAborted();
    const isOpen = !secret && sensitive.length === 0;
    const details = { fix: 'Correct the cause, and deploy again.', id, site, ...(isOpen && { cause }) };
    throw new TrivetError('step-failed', `The step failed: ${mask(messageOf(cause))}`, details);
  }
}
