import { call, type Expr, here, type Operation, type Pending } from '@trivet/tracking';
import { operationOf } from '../operations.js';
import { activeTracer } from '../trace/tracer.js';
import { reserve } from './resource.js';

export interface Extension {
  /** The one back end that can run it. */
  readonly backend: string;
  /** The name of the call, for messages. */
  readonly feature: string;
  /** Without one, an id is made up from the feature. */
  readonly id?: string;
  /** Data that may hold Pending values. The back end gets it resolved, as the member's `input`. */
  readonly input?: unknown;
  readonly payload?: unknown;
  readonly dependsOn?: object | undefined;
  readonly secret?: boolean | undefined;
  readonly lacks?: string | undefined;
}

/** Declares an extension whose result nobody reads, and gives its id. */
export function addExtension({
  backend,
  feature,
  id: name,
  input,
  payload,
  dependsOn,
  secret = false,
  lacks,
}: Extension): string {
  const tracer = activeTracer(feature);
  const declared = reserve(tracer, name ?? `${feature}#${tracer.ids.length}`, dependsOn);
  const template = tracer.capture(input);
  tracer.declare(() => ({ role: 'extension', ...declared, template, backend, feature, payload, secret, lacks }));
  return declared.id;
}

/** Declares something that only one back end can do. The result is the `result` field of what that back end observes. */
export function declareExtension<Result>(extension: Extension): Pending<Result> {
  const source = addExtension(extension);
  return activeTracer(extension.feature).produce({ kind: 'read', source, path: ['result'] }) as Pending<Result>;
}

/**
 * Like `derive`, with `args` as the inputs. Given an operation, a back end that prints expressions prints its own
 * translation. A name is only a label: such a back end compiles `fn`, or refuses it.
 *
 * @example
 * ```ts
 * import type { Pending } from '@trivet/core';
 * import { namedCall } from '@trivet/core/tracing';
 *
 * export const shout = (text: Pending<string>) => namedCall('shout', (plain: string) => plain.toUpperCase(), [text]);
 * ```
 */
export function namedCall<Result>(
  name: string | Operation,
  fn: (...args: never[]) => Result,
  args: readonly unknown[],
): Pending<Result> {
  const tracer = activeTracer(typeof name === 'string' ? name : name.name);
  const inputs: Expr[] = args.map((arg) => tracer.capture(arg));
  const made = call(name, fn, inputs, here());
  return tracer.produce({ ...made, operation: operationOf(made) ?? { name: made.name } }) as Pending<Result>;
}
