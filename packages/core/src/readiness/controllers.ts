// The rules for the kinds of well-known controllers.
import { FRESH, failsOn, needs, SEEN } from './conditions.js';
import { notReconciling, ready, stalled } from './general.js';
import { all, any, equal, field, type Rule, rule, some } from './rule.js';

export const FLUX: Rule = { current: SEEN, ...rule([ready, notReconciling], [stalled]) };

// Flux never reconciles an OCI HelmRepository.
const isOci = equal(field('spec.type', ''), 'oci');
export const HELM_REPOSITORY: Rule = {
  current: any(isOci, SEEN),
  ...rule([{ ...ready, test: any(isOci, ready.test) }], [stalled]),
};

const accepted = all(equal(field('@.type', ''), 'Accepted'), equal(field('@.status', ''), 'True'), FRESH);
export const ROUTE = rule([
  { test: some('status.parents', some('@.conditions', accepted)), reason: () => 'waiting for a gateway to accept it' },
]);

export const GATEWAY_CLASS = rule([needs('Accepted', FRESH)]);
export const GATEWAY = rule([needs('Programmed', FRESH)]);

// kro's Ready condition sums these up, but does not tell a refusal from work under way.
const GRAPH_STAGES = ['GraphAccepted', 'GraphRevisionsResolved', 'KindReady', 'ControllerReady'];
export const GRAPH_DEFINITION = rule(
  GRAPH_STAGES.map((type) => needs(type, FRESH)),
  GRAPH_STAGES.map((type) => failsOn(type, 'False', FRESH)),
);
