import { fieldOf, type JsonObject, valueAt } from '@trivet/tracking';
import { FRESH, IS_TRUE, needs, TYPE } from '../conditions.js';
import { all, equal, field, not, type Rule, rule, some, type Test, word } from '../rule.js';

const isFalse = equal(field('@.status', ''), 'False');
const denies = (...types: string[]): Test => all(word(TYPE, types), isFalse, FRESH);

/** What the first false condition in the items of the list `status[key]` says. */
function objectionIn(object: JsonObject, key: string): string {
  const items = valueAt(object, ['status', key]);
  const conditions = [items].flat().flatMap((item) => fieldOf(item, 'conditions') ?? []);
  const denied = conditions.find((condition) => fieldOf(condition, 'status') === 'False');
  if (!denied) return '';
  return `: ${fieldOf(denied, 'type')}=False: ${fieldOf(denied, 'message') || fieldOf(denied, 'reason')}`;
}

/** Each gateway that an object is attached to writes conditions of its own, in an item of the list `status[key]`. */
function attachedThrough(key: string): Rule {
  const someGatewayHas = (test: Test): Test => some(`status.${key}`, some('@.conditions', test));
  return rule([
    {
      test: someGatewayHas(all(equal(TYPE, 'Accepted'), IS_TRUE, FRESH)),
      reason: (object) => `waiting for a gateway to accept it${objectionIn(object, key)}`,
    },
    {
      test: not(someGatewayHas(denies('ResolvedRefs', 'Programmed'))),
      reason: (object) => `a gateway cannot serve it yet${objectionIn(object, key)}`,
    },
  ]);
}

export const ROUTE = attachedThrough('parents');
export const POLICY = attachedThrough('ancestors');

export const GATEWAY_CLASS = rule([needs('Accepted', FRESH)]);

// A listener's references may stay unresolved: its certificate is often issued through a route of this very gateway.
export const GATEWAY = rule([
  needs('Programmed', FRESH),
  { ...needs('Accepted'), test: not(some('status.conditions', denies('Accepted'))) },
  {
    test: not(some('status.listeners', some('@.conditions', denies('Accepted')))),
    reason: (object) => `a listener is not accepted${objectionIn(object, 'listeners')}`,
  },
]);
