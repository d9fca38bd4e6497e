import { type JsonObject, type Manifest, type Path, TrivetError } from '@trivet/core';
import type { BlockedMember, ResolvedMember } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import { isSecretKind, Masker } from '@trivet/core/kubernetes';
import { maskedError } from '@trivet/core/secrets';
import { asRefusal } from '@trivet/core/tracing';
import type { Policy, PolicyInput } from '../project.js';
import type { Examined } from './examine.js';

type Subject = ResolvedMember | BlockedMember;

const FIX = 'Change the object, or the policy.';

const manifestOf = (member: Subject): JsonObject | undefined =>
  member.state === 'resolved' ? member.manifest : member.preview;

/** Calls `onRead` whenever one of these fields is read. */
function watchFields(manifest: JsonObject, paths: readonly Path[], onRead: () => void): void {
  for (const path of paths) {
    const holder = valueAt(manifest, path.slice(0, -1));
    const field = path.at(-1);
    if (typeof holder !== 'object' || holder === null || field === undefined) onRead();
    else Object.defineProperty(holder, field, { get: onRead, enumerable: true, configurable: true });
  }
}

function messagesIn(answer: unknown, title: string): string[] {
  const messages = [answer].flat().filter(Boolean);
  if (messages.every((message) => typeof message === 'string')) return messages;
  if (answer instanceof Promise) answer.catch(() => {});
  const what = answer instanceof Promise ? 'a promise' : 'something other than text';
  const fix =
    'Have it return what is wrong as text, or a list of texts, and otherwise nothing. It must be synchronous.';
  throw new TrivetError('invalid-project', `${title} returned ${what}.`, { fix, source: undefined });
}

function apply(
  policy: Policy,
  title: string,
  input: PolicyInput,
  { id, declaration: { site } }: Subject,
): TrivetError[] {
  try {
    return messagesIn(policy(input), title).map(
      (message) => new TrivetError('policy', message, { fix: FIX, id, site }),
    );
  } catch (thrown) {
    return [asRefusal(thrown, title, site, id)];
  }
}

/**
 * What the policies find in one object.
 *
 * An object with a live value is judged too, so that a forbidden one stops the project before anything is written. But
 * a policy that reads the missing value would judge a gap, such as an image of `undefined`. Its answer is dropped, and it
 * is asked again once the value is known.
 */
export function breachesOf(
  policies: readonly Policy[],
  member: Subject,
  { instance, secrets }: Examined,
): TrivetError[] {
  const known = manifestOf(member);
  if (!known) return [];
  const breaches = policies.flatMap((policy, index) => {
    const manifest = structuredClone(known) as PolicyInput['manifest'];
    let hasReadGap = false;
    watchFields(manifest, member.state === 'blocked' ? member.unknown : [], () => {
      hasReadGap = true;
    });
    const title = policy.name ? `The policy ${policy.name}` : `policies[${index}]`;
    const found = apply(policy, title, { manifest, id: member.id, instance }, member);
    return hasReadGap ? [] : found;
  });
  if (breaches.length === 0) return [];

  // A policy may quote the object.
  const masker = new Masker();
  const ofHook = isSecretKind(known as Manifest) ? [known.data, known.stringData] : [];
  masker.conceal([secrets, ofHook, member.sensitive.map((path) => valueAt(known, path))]);
  return breaches.map((breach) => maskedError(breach, masker) as TrivetError);
}

/** Says how far the policies reach, for an instance whose objects a controller will make. */
export function reachOfPolicies({ backend, members }: Examined): string {
  const title = backend.controller?.title ?? backend.name;
  const reach = `Policies were checked on what its spec renders here, not on the objects that ${title} will make.`;
  const blocked = members.filter(({ state }) => state === 'blocked').map(({ id }) => id);
  return blocked.length === 0 ? reach : `${reach} They did not see the live values in ${blocked.join(', ')}.`;
}
