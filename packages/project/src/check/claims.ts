// No two instances may claim one object. Each deploy would take it from the other, or the second would fail half-way.
import { isDeepStrictEqual } from 'node:util';
import { type Manifest, metadataOf, TrivetError } from '@trivet/core';
import type { Declaration } from '@trivet/core/backend';
import { type Identity, identityKey, identityOf } from '@trivet/core/kubernetes';
import type { Definitions } from './definitions.js';
import type { Examined } from './examine.js';
import type { Findings } from './findings.js';

interface Claim {
  readonly by: Examined;
  readonly identity: Identity;
  readonly id?: string;
  readonly declaration?: Declaration;
  readonly manifest?: Manifest | undefined;
  /** The resource's option. A definition is shared by all instances of its kind. */
  readonly shared?: unknown;
}

function claimsOf(by: Examined): Claim[] {
  const ofMembers = by.members.flatMap((member): Claim[] => {
    const { id, identity, declaration } = member;
    const manifest = member.state === 'resolved' ? member.manifest : undefined;
    return identity
      ? [{ by, identity, id, declaration, manifest, shared: metadataOf(declaration).options.shared }]
      : [];
  });
  // Two contexts may lead to one cluster, and an instance without a namespace to that of another.
  const record = { group: 'trivet.dev', kind: 'instance', namespace: by.namespace, name: by.instance.name };
  const identities = by.customResource ? [record, identityOf(by.customResource)] : [record];
  return [...identities.map((identity) => ({ by, identity })), ...ofMembers];
}

function claimsOfDefinitions({ users: [by], installations }: Definitions): Claim[] {
  const manifests = installations.flatMap(({ objects }) => objects.map(({ manifest }) => manifest));
  return manifests.map((manifest) => ({ by, identity: identityOf(manifest), manifest, shared: true }));
}

function conflictOf(first: Claim, second: Claim): TrivetError | undefined {
  const { kind, name, namespace } = second.identity;
  const object = `The ${kind} "${name}"${namespace ? ` in ${namespace}` : ''}`;
  const source = first.declaration && metadataOf(first.declaration).source;
  const other = `${first.by.instance.id}${source ? ` (${source.file}:${source.line})` : ''}`;
  const place = { id: second.id, source: second.declaration && metadataOf(second.declaration).source };

  if (!first.shared || !second.shared) {
    const sharing = second.declaration ? ', or give it shared: true in both' : '';
    const fix = `Give one another name or namespace${sharing}.`;
    return new TrivetError('claimed-twice', `${object} is also claimed by ${other}.`, { fix, ...place });
  }
  const mustAgree = first.shared === true && second.shared === true && first.manifest && second.manifest;
  if (!mustAgree || isDeepStrictEqual(first.manifest, second.manifest)) return undefined;
  const fix = second.declaration ? 'Declare it alike in both.' : 'Use one composition for each kind in a cluster.';
  return new TrivetError('claimed-twice', `${object} is shared with ${other}, where it differs.`, { fix, ...place });
}

export function checkClaims(
  examined: readonly Examined[],
  definitions: readonly Definitions[],
  findings: Findings,
): void {
  const firstClaims = new Map<string, Claim>();
  for (const claim of [...examined.flatMap(claimsOf), ...definitions.flatMap(claimsOfDefinitions)]) {
    const key = `${claim.by.cluster} ${identityKey(claim.identity)}`;
    const first = firstClaims.get(key);
    if (!first) firstClaims.set(key, claim);
    const conflict = first && conflictOf(first, claim);
    if (conflict) findings.add(claim.by.instance.id, conflict);
  }
}
