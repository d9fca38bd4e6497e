import { type JsonObject, valueAt } from '@trivet/tracking';
import { all, among, any, atLeast, type Check, equal, field, not, present, some, type Test } from './rule.js';
import { whyStale } from './stale.js';

export const GENERATION = field('metadata.generation', 0);

/** For kinds whose controller always reports the generation that it has seen. */
export const SEEN: Test = atLeast(field('status.observedGeneration', 0), GENERATION);

/** For kinds whose controller may or may not report it. Some write it as text. */
export const NOT_STALE: Test = any(
  not(present('status.observedGeneration')),
  atLeast({ number: field('status.observedGeneration', 0) }, GENERATION),
);

export const TYPE = field('@.type', '');

/** Some controllers write a boolean. */
export const IS_TRUE: Test = among(field('@.status', ''), ['True', true]);

const matches = (type: string, status: string): Test[] => [equal(TYPE, type), equal(field('@.status', ''), status)];

export const hasCondition = (type: string, status = 'True', ...more: Test[]): Test =>
  some('status.conditions', all(...matches(type, status), ...more));

/** A condition may carry a generation of its own. */
export const FRESH: Test = any(
  not(present('@.observedGeneration')),
  atLeast(field('@.observedGeneration', 0), GENERATION),
);

/** The condition of this type, if there is one, is about this generation. */
export const isNotStale = (type: string): Test => not(some('status.conditions', all(equal(TYPE, type), not(FRESH))));

/** The condition of this type is `True`, or there is none. */
export const isNotDenied = (type: string): Test => not(some('status.conditions', all(equal(TYPE, type), not(IS_TRUE))));

/** The reason and message of a condition, ready to follow other text. */
export function explain(object: JsonObject, type: string): string {
  const conditions = valueAt(object, ['status', 'conditions']);
  const found: JsonObject | undefined = Array.isArray(conditions)
    ? conditions.find((c) => c?.type === type)
    : undefined;
  return [found?.reason, found?.message].flatMap((text) => (text ? `: ${text}` : [])).join('');
}

/** What the false conditions say that Ready does not. Crossplane, for one, gives its reasons there. */
export function otherObjections(object: JsonObject): string {
  const conditions = valueAt(object, ['status', 'conditions']);
  const said = explain(object, 'Ready');
  return (Array.isArray(conditions) ? conditions : [])
    .filter((each) => each?.status === 'False' && each.message && !said.includes(each.message))
    .map(({ type, message }) => `; ${type}=False: ${message}`)
    .join('');
}

export const needs = (type: string, ...more: Test[]): Check => ({
  test: hasCondition(type, 'True', ...more),
  reason: (object) => whyStale(object, type) ?? `waiting for ${type}=True${explain(object, type)}`,
});

export const failsOn = (type: string, status = 'True', ...more: Test[]): Check => ({
  test: hasCondition(type, status, ...more),
  reason: (object) => `${type}=${status}${explain(object, type)}`,
});

/** The condition of this type is not `True`, or there is none. */
export const lacks = (type: string): Check => ({ ...failsOn(type), test: not(hasCondition(type)) });
