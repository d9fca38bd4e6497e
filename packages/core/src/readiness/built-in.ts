// The rules for Kubernetes' own kinds, other than workloads.
import { failsOn, needs } from './conditions.js';
import { any, equal, field, not, present, rule } from './rule.js';

const phase = field('status.phase', '');
export const CLAIM = rule(
  [{ test: equal(phase, 'Bound'), reason: () => 'is not bound yet (some storage binds only once a pod uses it)' }],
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
