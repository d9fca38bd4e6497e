import type { KubeObject, ManagedFields } from '@trivet/client';
import type { Composition, Instance } from '@trivet/core';
import type { Backend, Handover } from '@trivet/core/backend';
import { FIELD_MANAGER } from '@trivet/direct/reading';
import { handoverOf } from './route.js';

/** The field manager of what a move writes. Nothing stays under it. */
export const MOVER = 'trivet-move';

/** One end of a move. On the direct back end it has neither `handover` nor `resource`. */
export interface Party {
  readonly backend: Backend;
  /** As which it applies the instance's objects. */
  readonly manager: string;
  readonly handover: Handover | undefined;
  /** The custom resource that stands for the instance there. */
  readonly resource: KubeObject | undefined;
}

export function partyOf(backend: Backend, composition: Composition, instance: Instance): Party {
  const handover = handoverOf(backend);
  const resource = backend.instance(composition, instance)?.manifest;
  const manager = handover && resource ? handover.managerFor(resource) : FIELD_MANAGER;
  return { backend, manager, handover, resource: resource as KubeObject | undefined };
}

/** The fields that a manager has written, apart from a status. */
export const entryOf = ({ metadata }: KubeObject, name: string): ManagedFields | undefined =>
  metadata.managedFields?.find(({ manager, subresource }) => manager === name && !subresource);
