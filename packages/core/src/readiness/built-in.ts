// The rules for Kubernetes' own kinds, other than workloads.
import { type JsonObject, valueAt } from '@trivet/tracking';
import { failsOn, needs } from './conditions.js';
import { any, equal, field, not, present, rule } from './rule.js';

function whyUnbound(claim: JsonObject): string {
  const provisioner = valueAt(claim, ['metadata', 'annotations', 'volume.kubernetes.io/storage-provisioner']);
  if (provisioner) return `is not bound yet: ${provisioner} has not made its volume`;
  return "is not bound yet (some storage binds only once a pod uses it: if none does before a CronJob or a later deploy, set readyWhen: 'exists')";
}

const phase = field('status.phase', '');
export const CLAIM = rule(
  [{ test: equal(phase, 'Bound'), reason: whyUnbound }],
  [{ test: equal(phase, 'Lost'), reason: () => 'has lost its volume' }],
);

export const SERVICE = rule([
  {
    test: any(not(equal(field('spec.type', ''), 'LoadBalancer')), present('status.loadBalancer.ingress.0')),
    reason: () => 'waiting for a load balancer address',
  },
]);

export const DEFINITION = rule([needs('Established')], [failsOn('NamesAccepted', 'False')]);

export const API_SERVICE = rule([needs('Available')]);
