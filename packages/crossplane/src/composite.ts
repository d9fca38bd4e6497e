// Crossplane's own fields of a composite. They are under `spec.crossplane`, or directly in `spec` in a v1-style one.
import type { JsonObject, Manifest } from '@trivet/core';
import { valueAt } from '@trivet/core/data';

export const PAUSED = 'crossplane.io/paused';

export interface StatusCondition {
  readonly type: string;
  readonly status: string;
  readonly reason?: string;
  readonly message?: string;
  readonly observedGeneration?: number;
}

export const settingOf = ({ spec }: Manifest, ...path: string[]): unknown =>
  valueAt(valueAt(spec, ['crossplane']) ?? spec, path);

/** The merge patch that gives a live composite these settings. */
export function withSettings({ spec }: Manifest, settings: JsonObject): JsonObject {
  const isLegacy =
    valueAt(spec, ['crossplane']) === undefined && valueAt(spec, ['compositionUpdatePolicy']) !== undefined;
  return { spec: isLegacy ? settings : { crossplane: settings } };
}

export const isPaused = ({ metadata }: Manifest): boolean => metadata.annotations?.[PAUSED] === 'true';

export function conditionOf(object: Manifest, wanted: string): StatusCondition | undefined {
  const conditions = (valueAt(object, ['status', 'conditions']) ?? []) as readonly StatusCondition[];
  return conditions.find(({ type }) => type === wanted);
}

/** A condition, unless it is about an earlier spec. */
export function currentCondition(object: Manifest, type: string): StatusCondition | undefined {
  const condition = conditionOf(object, type);
  const { generation } = object.metadata;
  return (condition?.observedGeneration ?? generation) === generation ? condition : undefined;
}

export const hasStopped = (composite: Manifest): boolean =>
  currentCondition(composite, 'Synced')?.reason === 'ReconcilePaused';
