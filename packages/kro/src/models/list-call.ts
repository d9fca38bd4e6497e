// What the models of list methods share.
import { $trivet } from '@trivet/compiler/runtime';
import type { Expr } from '@trivet/tracking';
import type { Machine } from '../symbolic/machine.js';
import { type Segment, seal } from '../values/contents.js';
import { listExpr } from '../values/segments.js';

export interface ListCall {
  readonly machine: Machine;
  readonly receiver: unknown;
  readonly segments: readonly Segment[];
  readonly name: string;
  readonly args: readonly unknown[];
}

/** `undefined` for a call that it has no answer for. */
export type Model = (call: ListCall) => { readonly value: unknown } | undefined;

export const method = (receiver: unknown, name: string, ...args: unknown[]): unknown =>
  $trivet.method(receiver, name, name)(...args);

/** The list as one expression, which holds a copy of its items. */
export function wholeOf({ segments }: ListCall): Expr {
  for (const { item } of segments) seal(item);
  return listExpr(segments);
}
