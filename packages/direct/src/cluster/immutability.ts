// The server words "this field can never change" and "this change is not allowed" alike. Recreating the object is the
// way through the first, but would defeat the second: a rule such as "one version at a time" is there to save the data.
import type { ApiError, Client, KubeObject } from '@trivet/client';
import type { Path } from '@trivet/core';
import { formatPath, valueAt } from '@trivet/core/data';
import { isBuiltIn } from '@trivet/core/kubernetes';
import { dig, listAt } from '../json.js';
import { servedSchemaOf } from './served-schema.js';

interface Rule {
  readonly rule: string;
  readonly message?: string;
  readonly messageExpression?: string;
}

/** Whether a policy or a webhook refused a request, as opposed to the kind's own validation. */
export const isAdmissionDenial = ({ message }: ApiError): boolean =>
  /ValidatingAdmissionPolicy '|admission webhook ".*" denied/.test(message);

/**
 * Whether a CEL rule says only that a field keeps its value: `self == oldSelf`, perhaps for a part, perhaps once it is
 * set.
 */
export function pinsValue(rule: string): boolean {
  const plain = rule
    .replace(/\s/g, '')
    .replaceAll('oldSelf.value()', 'oldSelf')
    .replaceAll('oldSelf.hasValue()', 'has(oldSelf)')
    .replaceAll('.size()==0', "==''");
  // Without brackets, `!has(oldSelf.a) || (self.a == oldSelf.a)` has the terms `!hasoldSelf.a` and `self.a==oldSelf.a`.
  const terms = plain.replace(/[()]/g, '').split(/\|\||&&|\?|:/);
  const comparisons = terms.map((term) => /^(has)?(?:self([.\w]*)==\1oldSelf\2|oldSelf([.\w]*)==\1self\3)$/.exec(term));
  const pinned = comparisons.flatMap((match) => (match ? (match[2] ?? match[3] ?? '') : []));
  // To ask whether some other field is set, such as `locked` or `backup`, makes the rule one that can be met.
  const asksIfPinnedIsSet = (term: string): boolean => {
    const [, asked, compared] = /^!?has(?:self|oldSelf)([.\w]*)$|^oldSelf([.\w]*)==(?:''|"")$/.exec(term) ?? [];
    const field = asked ?? compared;
    return field !== undefined && pinned.some((each) => `${each}.`.startsWith(`${field}.`));
  };
  return terms.every((term, index) => comparisons[index] || asksIfPinnedIsSet(term));
}

const stepInto = (node: unknown, key: string): unknown =>
  dig(node, 'properties', key) ?? dig(node, 'items') ?? dig(node, 'additionalProperties');

/** The rules of a schema's node at `field`, and of the nodes above it. */
function rulesAlong(root: unknown, field: string): Rule[] {
  const nodes = [root];
  for (const [, name, key] of field.matchAll(/([^.[]+)|\[([^\]]*)\]/g)) {
    nodes.push(stepInto(nodes.at(-1), name ?? key ?? ''));
  }
  return nodes.flatMap((node) => listAt(node, 'x-kubernetes-validations') as Rule[]);
}

/** Whether every rule that may have given this cause pins a value. The server names a rule only by its message. */
function isPinned(schema: unknown, { field = '', message = '' }: ApiError['causes'][number]): boolean {
  const rules = rulesAlong(schema, field);
  const byMessage = rules.filter((each) =>
    message.endsWith(`: ${(each.message ?? `failed rule: ${each.rule}`).trim()}`),
  );
  const candidates = byMessage.length > 0 ? byMessage : rules.filter((each) => each.messageExpression);
  return candidates.length > 0 && candidates.every(({ rule }) => pinsValue(rule));
}

/** Whether a rule of a custom kind pins the field at `path`, going by the schema alone. */
export function isPinnedBySchema(schema: unknown, live: KubeObject, after: KubeObject, path: Path): boolean {
  let node = schema;
  for (const [depth, key] of [...path, undefined].entries()) {
    const here = path.slice(0, depth);
    // The server runs a rule about the old value only where there is both an old and a new one.
    if (valueAt(live, here) === undefined || valueAt(after, here) === undefined) return false;
    const below = `${formatPath(path.slice(depth), 'self')}.`;
    const rules = listAt(node, 'x-kubernetes-validations') as Rule[];
    const isUnset = valueAt(live, path) === undefined;
    if (rules.some(({ rule }) => pinsField(rule, below, isUnset))) return true;
    node = stepInto(node, String(key));
  }
  return false;
}

/** `field` is written from `self`, with a dot at its end. A rule with `has` mostly lets an unset field be set. */
function pinsField(rule: string, field: string, isUnset: boolean): boolean {
  if (!pinsValue(rule) || (isUnset && /has/.test(rule))) return false;
  const named = rule.match(/\bself[.\w]*/g) ?? [];
  return named.some((pinned) => field.startsWith(`${pinned}.`) || field.startsWith(`${pinned}[`));
}

/** Whether an update that is valid for a new object was refused only because it changes what can never change. */
export async function isImmutable(client: Client, body: KubeObject, error: ApiError): Promise<boolean> {
  if (error.status !== 422 || isAdmissionDenial(error)) return false;
  if (isBuiltIn(body.apiVersion)) return true;
  const schema = await servedSchemaOf(client, body);
  return error.causes.length > 0 && error.causes.every((cause) => isPinned(schema, cause));
}
