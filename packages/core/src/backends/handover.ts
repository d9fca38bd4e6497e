// How a controller is handed live objects, and made to let go of them, as pure functions. From these, `@trivet/fleet`
// moves an instance between back ends.
import type { JsonObject } from '@trivet/tracking';
import type { Typed } from '../identity.js';
import type { Manifest } from '../model.js';

export interface Handover {
  /** Whether this object is the controller's definition of a kind, or a CRD that it has made of one. */
  defines(object: Manifest, kind: Typed): boolean;
  /** The field manager as which it applies the objects of an instance. */
  managerFor(instance: Manifest): string;

  /** The annotations that an object needs before the controller first sees it. Its first apply drops what it lacks. */
  annotationsFor(id: string): Record<string, string>;
  /**
   * If it sees only the objects that an instance lists: the merge patch that lists these. `instance` is as the server
   * would store it.
   */
  listing?(
    instance: Manifest,
    objects: readonly (Typed & { name: string; namespace?: string | undefined })[],
  ): JsonObject;

  /** The annotation of an instance that has the controller leave its objects alone. */
  readonly pause: { readonly annotation: string; readonly value: string };
  /** The one that it keeps on an instance. */
  readonly finalizer: string;
  /**
   * Whether it has seen that an instance is paused, and so has ended any earlier reconcile. The finalizer is taken off
   * with the pause, and each object is then written to.
   */
  hasStopped(instance: Manifest): boolean;
  /** The longest that a reconcile lasts. A controller that has not shown by then that it has stopped is not running. */
  readonly reconcileSeconds: number;
}
