// What kro or Crossplane would do with each object. Both apply with force, and neither ever recreates an object.
import { type KubeObject, refOf } from '@trivet/client';
import type { Manifest } from '@trivet/core';
import type { Reconciler } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import { groupKind } from '@trivet/core/kubernetes';
import type { Reader } from '../cluster/reader.js';
import type { Removal } from '../decide/removal.js';
import { foreseeApply } from '../fields/foresee.js';
import { withoutPlainNulls } from '../fields/nulls.js';
import { withValue } from '../fields/paths.js';
import { describe, keyOf, plainRef } from '../identity.js';
import type { Session } from '../session.js';
import type { RecordedMember } from '../state/format.js';
import type { Compared, Subject } from './compare-object.js';
import { type DiffEntry, UNKNOWN } from './entry.js';
import { differ, present } from './present.js';
import type { LiveObjects, Writer } from './writer.js';

/** One instance of a controller, with the objects that it has now. */
export interface Controlled {
  readonly reconciler: Reconciler;
  readonly instance: KubeObject;
  readonly objects: readonly KubeObject[];
}

export class ControllerWriter implements Writer {
  readonly members: RecordedMember[] = [];
  readonly #owned: ReadonlySet<string>;

  constructor(
    private readonly session: Session,
    private readonly reader: Reader,
    private readonly controlled: Controlled,
    private readonly objects: LiveObjects,
  ) {
    for (const object of controlled.objects) {
      const id = controlled.reconciler.idOf(object as Manifest);
      if (id !== undefined) this.members.push({ ...refOf(object), id, node: id });
    }
    this.#owned = new Set(this.members.map(keyOf));
  }

  async compare(subject: Subject): Promise<Compared> {
    const { desired, live } = subject;
    if (live && !live.metadata.deletionTimestamp) return this.#update(subject, live);
    const entry = (): DiffEntry => this.#entry(subject, 'create', undefined, this.#withoutMarks(desired.manifest));
    return { action: 'create', outlook: undefined, entry };
  }

  async #update(subject: Subject, live: KubeObject): Promise<Compared> {
    const { desired, unknown } = subject;
    const { reconciler } = this.controlled;
    const entries = live.metadata.managedFields ?? [];
    const ours = entries.filter(({ manager, operation }) => operation === 'Apply' && reconciler.manager.test(manager));
    const before = this.#withoutMarks(live);
    // The present value stands in for each unknown one, so that it counts as no change to an immutable field.
    const known = unknown.reduce((rest, path) => withValue(rest, path, valueAt(live, path)), desired.manifest);
    const manifest = this.#withoutMarks(withoutPlainNulls(known));
    const { object: after, immutable } = foreseeApply(manifest, before, ours, await this.reader.schemaOf(live));

    const isOwned = this.#owned.has(keyOf(refOf(live)));
    if (isOwned && unknown.length === 0 && (after === before || !differ(before, after))) {
      const unchanged: DiffEntry = { id: desired.id, object: plainRef(refOf(live)), action: 'unchanged' };
      return { action: 'unchanged', outlook: live, entry: () => unchanged };
    }
    const action = isOwned ? 'update' : 'adopt';
    const refusal = (isOwned ? undefined : this.#whyNotTaken(live)) ?? refuseImmutable(live, immutable);
    const entry = (): DiffEntry => ({
      ...this.#entry(subject, action, before, after),
      refusal: refusal && this.session.show(refusal),
    });
    return { action, outlook: unknown.length === 0 && !refusal ? after : undefined, entry };
  }

  #whyNotTaken(live: KubeObject): string | undefined {
    const reason = this.controlled.reconciler.whyNotTaken(live as Manifest);
    return reason && `${describe(refOf(live))} is already in the cluster, and ${reason}.\nChoose another name.`;
  }

  #entry(subject: Subject, action: DiffEntry['action'], before: KubeObject | undefined, known: KubeObject): DiffEntry {
    const { id, manifest, sensitive } = subject.desired;
    const after = subject.unknown.reduce((rest, path) => withValue(rest, path, UNKNOWN), known);
    return { id, object: plainRef(refOf(manifest)), action, ...present(before, after, sensitive, this.session.mask) };
  }

  decideRemovals: Writer['decideRemovals'] = async (unwanted, unnamed) => {
    // A controller knows an object by its name alone, so any resource of its kind may turn out to be it.
    const undecided = new Set<string>();
    for (const { declaration } of unnamed) {
      if (declaration.role === 'resource') undecided.add(groupKind(declaration.type));
    }
    const going = unwanted.filter((member) => !undecided.has(groupKind(member)));
    return going.map((member) => {
      const live = this.objects.get(keyOf(member));
      return { member, live, removal: this.#removalOf(live) };
    });
  };

  #removalOf(live: KubeObject | undefined): Removal {
    if (!live || live.metadata.deletionTimestamp) return { action: 'forget' };
    const reason = this.controlled.reconciler.whyKept(live as Manifest);
    if (reason) return { action: 'leave', reason, afterwards: 'retry' };
    return { action: 'delete', live: this.#withoutMarks(live), onlyIfEmpty: false };
  }

  /** Without what the controller adds to every object, which no manifest has. */
  #withoutMarks(object: KubeObject): KubeObject {
    const { reconciler, instance } = this.controlled;
    const isUsers = (key: string): boolean => !reconciler.marks.test(key);
    const usersOf = (map: object = {}): object =>
      Object.fromEntries(Object.entries(map).filter(([key]) => isUsers(key)));
    const { labels, annotations, finalizers = [], ownerReferences = [], ...rest } = object.metadata;
    const { generateName, ...metadata }: Record<string, unknown> = rest;
    const parts = {
      labels: usersOf(labels),
      annotations: usersOf(annotations),
      finalizers: finalizers.filter(isUsers),
      ownerReferences: ownerReferences.filter(({ uid }) => uid !== instance.metadata.uid),
    };
    for (const [field, part] of Object.entries(parts)) {
      if (Object.keys(part).length > 0) metadata[field] = part;
    }
    return { ...object, metadata: { ...metadata, name: rest.name } };
  }
}

function refuseImmutable(live: KubeObject, fields: readonly string[]): string | undefined {
  if (fields.length === 0) return undefined;
  const problem = `${fields.join(', ')} of ${describe(refOf(live))} is immutable, so every update of it would fail.`;
  return `${problem}\nUndo the change, or give the object a new name, which replaces it.`;
}
