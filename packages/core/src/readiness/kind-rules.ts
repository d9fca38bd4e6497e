// The option `readiness` of a definition.
import { isPlainObject } from '@trivet/tracking';
import type { AnyObject } from '../any-object.js';
import type { ReadyWhen } from './rule.js';

/** By kind and group, such as `Widget.example.com`. */
export type KindRules = Readonly<Record<string, ReadyWhen<AnyObject> | undefined>>;

const KIND_AND_GROUP = /^[A-Z][A-Za-z0-9]*(?:\.[a-z0-9-]+)+$/;

/** The kinds that have no group. Any other kind without one would match nothing, and say nothing of it. */
const CORE_KINDS = `ConfigMap Endpoints LimitRange Namespace Node PersistentVolume PersistentVolumeClaim Pod PodTemplate
  ReplicationController ResourceQuota Secret Service ServiceAccount`.split(/\s+/);

export function kindRulesProblem(rules: KindRules | undefined): string | undefined {
  if (rules === undefined) return undefined;
  if (!isPlainObject(rules)) return "readiness must be an object, such as { 'Widget.example.com': 'exists' }.";
  for (const [kind, rule] of Object.entries(rules)) {
    if (!KIND_AND_GROUP.test(kind) && !CORE_KINDS.includes(kind)) {
      return `A key of readiness must be a kind and its group, such as "Widget.example.com" or "Deployment.apps", not ${JSON.stringify(kind)}.`;
    }
    const isRule = rule === undefined || rule === 'exists' || typeof rule === 'function';
    if (!isRule) return `The readiness of ${kind} must be 'exists' or a function.`;
  }
  return undefined;
}
