// Hands objects from one back end to the other.
//
// The heart of it is to rename the old back end's entry in `managedFields`. The new one then finds an object that it
// seems to have applied itself. Its first apply changes no content, and drops the old one's labels and annotations,
// as it would any field that it no longer declares. So does any later apply, to a field that the code has dropped.
//
// The server credits whatever a patch changes to the patch's own manager, so the renaming takes a write of its own.
import type { KubeObject, ManagedFields } from '@trivet/client';
import { unionOf } from '@trivet/core/kubernetes';
import type { HeldInstance } from '@trivet/direct';
import { allSettledOrThrow } from '@trivet/direct/reading';
import { editMetadata } from './edit.js';
import { entryOf, MOVER, type Party } from './party.js';
import type { Moving } from './route.js';

/** It comes to belong to the new back end's manager, so it is gone once that has applied the object. */
const MOVING = 'trivet.dev/moving';

export const isMarked = ({ metadata }: KubeObject): boolean => metadata.annotations?.[MOVING] !== undefined;

export class MovingObjects {
  constructor(
    private readonly held: HeldInstance,
    private readonly objects: readonly Moving[],
    private readonly from: Party,
    private readonly to: Party,
    /** The label by which the direct back end knows the instance's objects. kro refuses an object with another's. */
    private readonly directLabels: Readonly<Record<string, string>>,
  ) {}

  /** Marks the objects that are still to be handed over, and says whether there are any. */
  async mark(): Promise<boolean> {
    const annotations = { [MOVING]: this.to.backend.name };
    const marked = await this.#editEach((live) => (this.#isPending(live) ? { annotations } : undefined));
    return marked.some((live) => live && this.#isPending(live));
  }

  /** The old back end must have stopped writing them. */
  async handOver(): Promise<void> {
    await this.#editEach((live, id) => (this.#isPending(live) ? this.#newMarks(live, id) : undefined));
    await this.#editEach((live) => (this.#isPending(live) ? { managedFields: this.#newOwners(live) } : undefined));
  }

  #isPending(live: KubeObject): boolean {
    return entryOf(live, this.from.manager) !== undefined || entryOf(live, MOVER) !== undefined;
  }

  #newMarks({ metadata }: KubeObject, id: string): object {
    const { from, to } = this;
    const labels = Object.entries(this.directLabels).map(([key, value]) => [key, to.handover ? null : value]);
    // Deleting the old custom resource would have Kubernetes collect whatever still names it as an owner.
    const owners = metadata.ownerReferences?.filter(
      ({ kind, name }) => kind !== from.resource?.kind || name !== from.resource.metadata.name,
    );
    return {
      labels: Object.fromEntries(labels),
      annotations: { [MOVING]: to.backend.name, ...to.handover?.annotationsFor(id) },
      ownerReferences: owners,
    };
  }

  #newOwners({ apiVersion, metadata }: KubeObject): ManagedFields[] {
    const managers = [this.from.manager, this.to.manager, MOVER];
    const isMerged = ({ manager, subresource }: ManagedFields): boolean => managers.includes(manager) && !subresource;
    const entries = metadata.managedFields ?? [];
    const merged = entries.filter(isMerged);
    const applied = merged.find(({ operation }) => operation === 'Apply');
    const entry: ManagedFields = {
      manager: this.to.manager,
      operation: 'Apply',
      apiVersion: applied?.apiVersion ?? apiVersion,
      fieldsType: 'FieldsV1',
      fieldsV1: unionOf(merged.flatMap(({ fieldsV1 }) => fieldsV1 ?? [])),
    };
    return [entry, ...entries.filter((other) => !isMerged(other))];
  }

  #editEach(decide: (live: KubeObject, id: string) => object | undefined): Promise<(KubeObject | undefined)[]> {
    const { client, limit } = this.held;
    const edit = ({ id, ...ref }: Moving) => limit(() => editMetadata(client, ref, (live) => decide(live, id)));
    return allSettledOrThrow(this.objects.map(edit));
  }
}
