import {
  call,
  conditional,
  type Expr,
  FALSE,
  here,
  isAbsent,
  type Pending,
  type PendingValue,
  type Resolved,
  refuse,
} from '@trivet/tracking';
import { activeTracer } from '../trace/tracer.js';
import { standsFor } from './handles.js';

/**
 * Any computation on Pending values. `inputs` is one value, or a list or object of them.
 * `fn` must be pure, and gets plain values once all are there.
 *
 * @example
 * ```ts
 * import { derive, type Pending } from '@trivet/core';
 *
 * export const accountOf = (arn: Pending<string>) => derive(arn, (text) => text.split(':')[4]);
 * ```
 */
export function derive<const Inputs, Result>(
  inputs: Inputs,
  fn: (inputs: Resolved<Inputs>) => Result,
): Pending<Result> {
  const tracer = activeTracer('derive');
  const input = tracer.capture(inputs);
  if (typeof fn !== 'function')
    refuse('invalid-value', 'derive needs a function.', 'Write derive(inputs, (values) => …).');
  return tracer.produce(tracer.symbolic?.derive(input, fn) ?? call('derive', fn, [input], here())) as Pending<Result>;
}

/**
 * `value`, or `fallback` when its source is ready and lacks the field, or was left out by a condition.
 *
 * @example
 * ```ts
 * import { orElse } from '@trivet/core';
 * import { configMap } from '@trivet/kinds';
 *
 * export const region = () => orElse(configMap.external('settings', { name: 'platform' }).data.region, 'eu');
 * ```
 */
export function orElse<Value, Fallback>(
  value: Value,
  fallback: Fallback,
): Pending<NonNullable<Resolved<Value>> | Resolved<Fallback>> {
  const tracer = activeTracer('orElse');
  const expr: Expr = { kind: 'orElse', value: tracer.capture(value), fallback: tracer.capture(fallback) };
  return tracer.produce(expr) as never;
}

function readinessOf(expr: Expr): Expr {
  if (expr.kind === 'conditional') return conditional(expr.test, readinessOf(expr.yes), readinessOf(expr.no));
  return isAbsent(expr) ? FALSE : { kind: 'ready', sources: [...new Set(standsFor(expr, 'isReady'))] };
}

/**
 * Whether a resource is ready; false while it is missing or left out.
 * For a list, or what a composition, `scope` or `each` returned: whether all its resources that are not left out are.
 *
 * @example
 * ```ts
 * import { isReady } from '@trivet/core';
 * import { simpleDeployment } from '@trivet/kinds';
 *
 * export const web = (image: string) => ({ ready: isReady(simpleDeployment('web', { image })) });
 * ```
 */
export function isReady(target: PendingValue<unknown> | object | undefined): Pending<boolean> {
  const tracer = activeTracer('isReady');
  return tracer.produce(readinessOf(tracer.capture(target))) as Pending<boolean>;
}
