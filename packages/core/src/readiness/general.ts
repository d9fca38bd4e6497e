// The rule for kinds that have none of their own.
//
// A `Ready` condition decides, where there is one. Without it, the status must have a good sign and no bad one. A sign
// is a condition, or a field that sums the object up. An unknown word is a bad sign, as waiting is the lesser harm.
import { fieldOf, type JsonObject, valueAt } from '@trivet/tracking';
import { groupKind } from '../identity.js';
import { explain, FRESH, failsOn, IS_TRUE, NOT_STALE, needs, otherObjections, TYPE } from './conditions.js';
import { passes } from './passes.js';
import { messageOf } from './phases.js';
import {
  alike,
  all,
  among,
  any,
  type Check,
  containing,
  equal,
  field,
  ITEM,
  not,
  present,
  type Rule,
  rule,
  some,
  someField,
  type Test,
  word,
} from './rule.js';
import { conditionsOf, whyStale } from './stale.js';

export const EXISTS = rule([]);

export const stalled = failsOn('Stalled', 'True', FRESH);

/** The phases and flags of a status that speak for the whole object. */
export const SUMMARY_FIELDS = ['phase', 'state', 'status', 'health', 'ready', 'healthy', 'applied', 'readyToUse'];

const words = (text: string): string[] => text.split(/\s+/);

const GOOD_VALUES = words(`true ready healthy available active running succeeded success successful complete completed
  bound deployed provisioned installed exists synced green ok`);

/** Not `Synced`, `Accepted` or `Valid`: many controllers set those first, and `Ready` only later. */
const GOOD_CONDITIONS = words('ready available healthy succeeded successful complete completed deployed reconciled');

/** A condition whose type has one of these in it is bad when true. Any other is bad when it is not true. */
const TROUBLE = words(
  'error fail degrad invalid notready unav unhealth paus suspend progressing pending updating reconciling',
);

const someCondition = (test: Test): Test => some('status.conditions', test);

/** A provider of Crossplane leaves `Ready` true when an update fails. Only `Synced` tells of that. */
const IS_VETO = any(
  all(among(TYPE, ['Ready', 'Synced']), not(all(IS_TRUE, FRESH))),
  all(among(TYPE, ['Reconciling', 'Stalled', 'Failed', 'Degraded']), IS_TRUE),
);
const IS_GOOD_TYPE = word(TYPE, GOOD_CONDITIONS);
const IS_BAD_CONDITION = alike(IS_TRUE, containing(TYPE, TROUBLE));
const IS_BAD_VALUE = not(word(field(ITEM, ''), GOOD_VALUES));

function findCondition(object: JsonObject, test: Test): { type: string; status: unknown } | undefined {
  const found = conditionsOf(object).find((condition) => passes(test, object, condition));
  return found ? { type: String(fieldOf(found, 'type')), status: fieldOf(found, 'status') } : undefined;
}

function whyVetoed(object: JsonObject): string {
  const ready = findCondition(object, all(IS_VETO, equal(TYPE, 'Ready')));
  const { type, status } = ready ?? findCondition(object, IS_VETO) ?? { type: 'Ready' };
  const stale = whyStale(object, type);
  if (stale) return stale;
  if (status === 'True' || status === true) return `${type}=True${explain(object, type)}`;
  return `waiting for ${type}=True${explain(object, type)}${ready ? otherObjections(object) : ''}`;
}

function describeBadSign(object: JsonObject, summaries: readonly string[]): string {
  const key = summaries.find((each) => passes(someField([each], IS_BAD_VALUE), object));
  if (key) return `status.${key} is ${JSON.stringify(valueAt(object, ['status', key]))}${messageOf(object)}`;
  const { type = '', status } = findCondition(object, IS_BAD_CONDITION) ?? {};
  return `${type}=${status}${explain(object, type)}`;
}

function asGuess(object: JsonObject, reason: string): string {
  const { apiVersion, kind } = object;
  const key =
    typeof apiVersion === 'string' && typeof kind === 'string' ? groupKind({ apiVersion, kind }) : 'Kind.group';
  return `${reason} (a guess: to correct it, set readiness: { '${key}': 'exists' or a function } in the definition)`;
}

const NO_VETO: Check = { test: not(someCondition(IS_VETO)), reason: whyVetoed };

const HAS_STATUS: Check = {
  test: present('status'),
  reason: (object) => asGuess(object, 'waiting for its controller to write a status'),
};

function requirementsFor(hasConditions: boolean, summaries: readonly string[]): Check[] {
  if (!hasConditions && summaries.length === 0) return [HAS_STATUS];
  const byConditions = (test: Test): Test => (hasConditions ? someCondition(test) : any());
  const byFields = (test: Test): Test => (summaries.length > 0 ? someField(summaries, test) : any());

  const hasBadSign = any(byConditions(IS_BAD_CONDITION), byFields(IS_BAD_VALUE));
  const noBadSign: Check = {
    test: any(byConditions(equal(TYPE, 'Ready')), not(hasBadSign)),
    reason: (object) => asGuess(object, describeBadSign(object, summaries)),
  };
  // The other checks see to it that such a condition is true, and that such a field has a good value.
  const goodSign: Check = {
    test: any(byConditions(all(IS_GOOD_TYPE, FRESH)), byFields(all())),
    reason(object) {
      const stale = findCondition(object, IS_GOOD_TYPE);
      const wanted = hasConditions ? 'Ready=True, or another sign of health' : `its ${summaries.join(' or ')}`;
      return (stale && whyStale(object, stale.type)) || asGuess(object, `waiting for ${wanted}`);
    },
  };
  return hasConditions ? [NO_VETO, noBadSign, goodSign] : [noBadSign, goodSign];
}

const rules = new Map<string, Rule>();

/** The general rule for a status that can have only these signs. Rules are compared by identity, so each is made once. */
export function generalRule(hasConditions: boolean, summaries: readonly string[]): Rule {
  const key = `${hasConditions} ${summaries}`;
  const made = rules.get(key) ?? {
    current: NOT_STALE,
    requirements: requirementsFor(hasConditions, summaries),
    failures: [stalled, failsOn('ACK.Terminal')],
    isGuess: true,
  };
  rules.set(key, made);
  return made;
}

/** What the general rule comes to for the kind of a composition, to which kro and Crossplane always give a `Ready`. */
export const OF_INSTANCE: Rule = { current: NOT_STALE, ...rule([NO_VETO, needs('Ready')], [stalled]) };

/** For a kind of which nothing is known. */
export const GENERAL = generalRule(true, SUMMARY_FIELDS);
