// How a controller treats its instances, as pure functions. From these, `@trivet/fleet` foresees what it would do.
import type { Definition } from '../definition.js';
import type { Typed } from '../identity.js';
import type { Graph, Manifest } from '../model.js';
import type { Composition } from '../recipe.js';
import type { JsonSchema } from '../schema/json-schema.js';

/** Something that stands in the way of a change. */
export interface Objection {
  readonly code: string;
  readonly problem: string;
  readonly fix: string;
  /** The options that the text names between backticks. */
  readonly options?: readonly string[] | undefined;
}

/** A kind as a cluster serves it now. */
export interface ServedKind {
  /** Those in which its instances may be stored. */
  readonly versions: readonly string[];
  /** Of a whole instance, if it can be read. */
  readonly schema: JsonSchema | undefined;
}

/** Where the objects of an instance are. */
export type Whereabouts =
  | { readonly refs: readonly (Typed & { readonly name: string; readonly namespace?: string | undefined })[] }
  /** Those of these kinds that the back end's `selector` finds. The kinds are as `groupKind` gives them. */
  | { readonly kinds: readonly string[]; readonly namespaces: readonly string[] };

export interface Reconciler {
  /** Matches the field manager as which it applies objects. */
  readonly manager: RegExp;
  /** Matches the labels, annotations and finalizers that it adds to them. */
  readonly marks: RegExp;

  /** Whether it has taken this custom resource on. */
  claims(instance: Manifest): boolean;
  /** The part of an instance's spec that is the user's. */
  specOf(instance: Manifest, definition: Definition): unknown;
  objectsOf(instance: Manifest): Whereabouts;
  /** The id under which it made an object. Nothing for one that no resource of the body stands for. */
  idOf(object: Manifest): string | undefined;
  /** Why an instance would not follow a change for now, if it would not. */
  whyIdle(instance: Manifest): string | undefined;
  /** The message of one of its conditions, without what it says of its own workings. */
  explain?(message: string): string;
  /** Why the code of these definitions is not the code that runs for an instance, if it is not. */
  whyDetached?(instance: Manifest, definitions: readonly Manifest[]): string | undefined;

  /** The graph that it would follow for an instance that has these objects. Throws what would stop it. */
  trace(composition: Composition, instance: Manifest, objects: readonly Manifest[]): Graph;
  /** Why it would not delete an object that is no longer declared, if it would not. */
  whyKept(object: Manifest): string | undefined;
  /** Why it would not take over an object that is not the instance's, if it would not. */
  whyNotTaken(object: Manifest): string | undefined;

  /** What to do when a composition has none of the `versions` that are in use. */
  fixForVersions(versions: readonly string[]): string;
  /** Why it would refuse to change the kind's schema to this composition's, whatever the instances hold. */
  objections?(served: ServedKind, composition: Composition): Objection[];
}
