import type { ObjectRef } from '@trivet/client';
import { orAbort } from '../abortable.js';
import { bullets, failure } from '../errors.js';
import type { Removed } from '../events.js';
import { describe, keyOf, plainRef } from '../identity.js';
import type { DeletionOptions } from '../options.js';
import type { Session } from '../session.js';

export type Named = ObjectRef & { readonly id: string };

const count = (objects: readonly unknown[]): string => `${objects.length} object${objects.length === 1 ? '' : 's'}`;

const listOf = (objects: readonly Removed[], most?: number): string =>
  bullets(
    objects.map(({ id, object }) => `${describe(object)} (${id})`),
    most,
  );

/** Nothing is deleted that has not been let through here: named, counted and, on request, confirmed. */
export class DeletionGate {
  readonly #approved = new Map<string, Removed>();

  constructor(
    private readonly session: Session,
    private readonly options: DeletionOptions,
  ) {}

  /** Rejects unless these may be deleted. Resolves with whether somebody was asked, which may have taken a while. */
  async approve(members: readonly Named[]): Promise<boolean> {
    const { confirm, maxDeletions = Number.POSITIVE_INFINITY } = this.options;
    const deletes = members
      .filter((member) => !this.#approved.has(keyOf(member)))
      .map((member) => ({ id: member.id, object: plainRef(member) }));
    if (deletes.length === 0) return false;

    const all = [...this.#approved.values(), ...deletes];
    if (all.length > maxDeletions) {
      const problem = `This would delete ${count(all)}, and the limit is ${maxDeletions}:${listOf(all)}`;
      const fix =
        'A deploy may lack a file of values, or `reuseValues: true`. If they are all to go, raise `maxDeletions`.';
      throw failure('too-many-deletions', problem, fix, { options: ['reuseValues: true', 'maxDeletions'] });
    }

    const message = `This will delete ${count(deletes)}:${listOf(deletes, deletes.length)}`;
    this.session.emit({ type: 'warning', message, deletes });
    if (confirm && !(await orAbort(Promise.resolve(confirm(deletes)), this.session.signal))) {
      throw failure(
        'declined',
        `Deleting ${count(deletes)} was not confirmed.`,
        'If they are to go, run it again and say yes.',
      );
    }
    for (const each of deletes) this.#approved.set(keyOf(each.object), each);
    return confirm !== undefined;
  }
}
