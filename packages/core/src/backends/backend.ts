// The one extension point. A back end is a value of this type, and knows no cluster: `@trivet/fleet` does the talking.

import type { Typed } from '../identity.js';
import type { Instance, Manifest } from '../model.js';
import type { Composition } from '../recipe.js';
import type { Handover } from './handover.js';
import type { Reconciler } from './reconciler.js';
import type { Staging } from './staging.js';

/**
 * What not every back end can do.
 *
 * - `keep`: leave an object in the cluster when its resource goes.
 * - `protect`: never delete or replace an object that has the mark of `protect`.
 * - `shared`: let several instances declare one object, which goes with the last.
 * - `uid`: give the body `self.uid`.
 * - `controllerRef`: name the instance as the controller of its objects, which `matchControllerRef` selects by.
 */
export type Capability = 'keep' | 'protect' | 'shared' | 'uid' | 'controllerRef';

export interface CheckOptions {
  /** Real specs. A body is run on made-up ones too; give one here for a branch that only a particular value takes. */
  readonly specs?: readonly unknown[] | undefined;
}

export interface InstallationOptions extends CheckOptions {
  /** Install them even if live instances would lose data or stop. */
  readonly allowBreakingChanges?: boolean | undefined;
}

export interface Backend<Options = object> {
  /** As `--via` and `declareExtension` name it. */
  readonly name: string;
  readonly honours: readonly Capability[];
  /** What must already run in the cluster, if anything. */
  readonly controller?: Controller | undefined;

  /** Throws the `TrivetError` of what it cannot honour. Otherwise gives what the user should know. */
  check(composition: Composition, options?: CheckOptions): string[];
  /** What a cluster needs in order to serve these kinds, in the order of installing. */
  definitions(compositions: readonly Composition[], options?: Options & InstallationOptions): Installation[];
  /** The object that stands for one instance. Nothing if the composition's own objects are applied instead. */
  instance(composition: Composition, instance: Instance): EmittedObject | undefined;
  /** The labels that every object of an instance has. `uid` is that of the instance's object, if it has one. */
  selector(instance: Pick<Instance, 'name' | 'namespace' | 'uid'>): Record<string, string>;
}

export interface Controller {
  /** For messages. */
  readonly title: string;
  /** A kind that a cluster serves only if it has this controller. */
  readonly type: Typed;
  /** Without it there is no plan and no guard for this back end. */
  readonly reconciler?: Reconciler | undefined;
  /** Without it no instance can be moved to this back end, or away from it. */
  readonly handover?: Handover | undefined;
  /** Without it a change reaches all instances at once. */
  readonly staging?: Staging | undefined;
}

/** An object that a back end has made. It is cluster-scoped if it has no namespace. */
export interface EmittedObject {
  /** Its id in the record of what was installed. */
  readonly id: string;
  readonly manifest: Manifest;
  /** The ids of earlier objects that must be ready first. */
  readonly after?: readonly string[] | undefined;
  /** Nothing is lost with it, so it is made anew when an immutable field changes. */
  readonly isDisposable?: boolean | undefined;
}

/** Reads the objects of a kind in a cluster, or the cluster-scoped one with `name`. An unknown kind has none. */
export type Find = (wanted: Typed & { readonly name?: string | undefined }) => Promise<Manifest[]>;

/** Objects that are installed, rolled back and deleted together. Its name and kind are stored, so they must not change. */
export interface Installation {
  readonly name: string;
  readonly kind: string;
  readonly objects: readonly EmittedObject[];
  /** The composition whose kind it defines. Its live instances are guarded, unless with `allowBreakingChanges`. */
  readonly composition?: Composition | undefined;
  readonly allowBreakingChanges?: boolean | undefined;
  /** ClusterRoles that the controller needs if its own is an aggregate. They are installed only where one selects them. */
  readonly grants?: readonly EmittedObject[] | undefined;
  /** Set it to wait, once the objects are ready, until the API server knows this composition's schema too. */
  readonly serves?: Composition | undefined;
  /** The object that runs the body, if that is not among these. Its code is shipped by other means, which `fix` names. */
  readonly runtime?: (Typed & { readonly name: string; readonly fix: string }) | undefined;
  /** Gives what must differ in a cluster that defines the kind already. With `adopt`, it may take another's place. */
  fit?(find: Find, options: { readonly adopt: boolean }): Promise<Partial<Installation>>;
  /** What the user should know when it is installed. */
  readonly notes?: readonly string[] | undefined;
  /** Live instances stay on their code, until a rollout moves them. */
  readonly isStaged?: boolean | undefined;
  /** For that, they are pinned before the template with the id `before` is written. */
  readonly pins?: { readonly before: string; readonly staging: Staging } | undefined;
}
