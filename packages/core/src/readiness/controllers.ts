// The rules for the kinds of Flux and kro.
import { explain, FRESH, failsOn, hasCondition, needs, SEEN } from './conditions.js';
import { stalled } from './general.js';
import { all, any, type Check, containing, equal, field, not, type Rule, rule } from './rule.js';

const ready = needs('Ready', FRESH);

const notReconciling: Check = {
  test: not(hasCondition('Reconciling')),
  reason: (object) => `is reconciling${explain(object, 'Reconciling')}`,
};

export const FLUX: Rule = { current: SEEN, ...rule([ready, notReconciling], [stalled]) };

// Flux never reconciles an OCI HelmRepository.
const isOci = equal(field('spec.type', ''), 'oci');
export const HELM_REPOSITORY: Rule = {
  current: any(isOci, SEEN),
  ...rule([{ ...ready, test: any(isOci, ready.test) }], [stalled]),
};

// kro's Ready condition sums these up, but does not tell a refusal from work under way.
const GRAPH_STAGES = ['GraphAccepted', 'GraphRevisionsResolved', 'KindReady', 'ControllerReady'];

/** An annotation makes no new generation, so kro's refusal of a breaking change still looks fresh once that is allowed. */
const IS_OVERRULED = all(
  equal({ path: ['metadata', 'annotations', 'kro.run/allow-breaking-changes'], or: '' }, 'true'),
  containing(field('@.message', ''), ['breaking changes detected']),
);

export const GRAPH_DEFINITION = rule(
  GRAPH_STAGES.map((type) => needs(type, FRESH)),
  GRAPH_STAGES.map((type) => failsOn(type, 'False', FRESH, not(IS_OVERRULED))),
);
