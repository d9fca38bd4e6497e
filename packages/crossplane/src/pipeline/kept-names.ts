// Another function has usually let Crossplane generate the names of its objects. To take one over is to keep its name.
//
// An object without Trivet's digest, under the key `vpc`, is the resource `vpc`, whatever the body calls that. After one
// reconcile it has the digest, and would look like an object that the body has since renamed. So it is marked with the
// name that it stands in for, and stays that resource's object for as long as the body gives that name.
import type { Manifest } from '@trivet/core';
import type { Renamer } from '@trivet/core/backend';
import { groupOf, type Identity, identityKey, type Typed } from '@trivet/core/kubernetes';
import { digestOn } from './digest.js';
import type { Existing, Observed } from './hydrate.js';

const IN_PLACE_OF = 'trivet.dev/in-place-of';

/** An object whose name may not be the one that the body gives. */
export interface Candidate {
  readonly key: string;
  readonly identity: Identity;
  /** The name that it stands in for. Absent while it is still another function's. */
  readonly inPlaceOf: string | undefined;
}

/** The observed objects that are marked, or that neither this function nor an earlier step composes. */
export function candidatesIn({ byKey, earlier }: Observed): Candidate[] {
  const candidates: Candidate[] = [];
  for (const existing of byKey.values()) {
    const { key, object, identity } = existing;
    const inPlaceOf = object.metadata.annotations?.[IN_PLACE_OF];
    if (inPlaceOf !== undefined || isAnothers(existing, earlier)) candidates.push({ key, identity, inPlaceOf });
  }
  // gRPC delivers maps in no order, and these are part of a cache's key.
  return candidates.sort((a, b) => (a.key < b.key ? -1 : 1));
}

function isAnothers({ object, identity }: Existing, earlier: Observed['earlier']): boolean {
  return digestOn(object) === undefined && !earlier.has(identityKey(identity));
}

export class KeptNames implements Renamer {
  /** The real names of marked objects, by the identity that the body gives. */
  readonly #marked = new Map<string, string>();
  /** Another function's objects, by key. */
  readonly #foreign = new Map<string, Identity>();
  readonly #foreignIdentities = new Set<string>();
  readonly #kinds = new Set<string>();
  /** The declared names that have given way so far, by the real identity. */
  readonly #declared = new Map<string, string>();

  constructor(candidates: readonly Candidate[]) {
    for (const { key, identity, inPlaceOf } of candidates) {
      this.#kinds.add(`${identity.group}/${identity.kind}`);
      if (inPlaceOf !== undefined) {
        this.#marked.set(identityKey({ ...identity, name: inPlaceOf }), identity.name);
      } else {
        this.#foreign.set(key, identity);
        this.#foreignIdentities.add(identityKey(identity));
      }
    }
  }

  concerns({ apiVersion, kind }: Typed): boolean {
    return this.#kinds.has(`${groupOf(apiVersion)}/${kind}`);
  }

  nameFor(id: string, declared: Identity): string {
    const name = this.#marked.get(identityKey(declared)) ?? this.#foreignName(id, declared) ?? declared.name;
    if (name !== declared.name) this.#declared.set(identityKey({ ...declared, name }), declared.name);
    return name;
  }

  /** Marks a manifest that nobody else holds, if its name is a kept one. */
  mark(manifest: Manifest, identity: Identity | undefined): void {
    const declared = identity && this.#declared.size > 0 && this.#declared.get(identityKey(identity));
    if (declared) manifest.metadata.annotations = { ...manifest.metadata.annotations, [IN_PLACE_OF]: declared };
  }

  #foreignName(id: string, declared: Identity): string | undefined {
    // The body may name one of the old objects itself, and then means that one, under whichever key.
    if (this.#foreignIdentities.has(identityKey(declared))) return undefined;
    const found = this.#foreign.get(id);
    const isSameButForName = found && identityKey({ ...found, name: declared.name }) === identityKey(declared);
    return isSameButForName ? found.name : undefined;
  }
}
