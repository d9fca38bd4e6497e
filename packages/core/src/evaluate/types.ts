import type { Expr, Json, JsonObject, Path } from '@trivet/tracking';
import type { Typed } from '../identity.js';
import type { Declaration, Identity, Manifest } from '../model.js';
import type { Readiness, Verdict } from '../readiness/rule.js';

/** One object, list or extension that a declaration stands for. Under an `each` over a Pending list there are many. */
export interface Target {
  readonly id: string;
  readonly declaration: Declaration;
  /** Absent while the name is unresolved, and for lists and extensions. */
  readonly identity: Identity | undefined;
}

/** What a back end knows of the cluster. */
export interface World {
  /**
   * The live object; the objects of an external list; or `{ result }` for an extension that has run.
   * `undefined` if it is not there, or not fetched yet.
   */
  observe(target: Target): JsonObject | readonly JsonObject[] | undefined;
  /** Improves on a resource's rule, by what this world knows of its kind. */
  readiness?(declared: Readiness, type: Typed): Readiness;
  /** Overrides the readiness table for a target, or returns `undefined` to leave it to the table. */
  verdict?(target: Target): Verdict | undefined;
  /** Lets `generatedSecret` make the values that the observed Secret lacks. Otherwise it is blocked on them. */
  readonly generate?: boolean;
  /** Lets a member resolve although what it merely depends on is not ready. Reads still wait. */
  readonly ignoreOrder?: boolean;
}

/** One thing that holds a member back. */
export interface Wait {
  /** The id of the member that is waited for. */
  readonly source: string;
  /** The field that is read. Absent when only readiness is waited for. */
  readonly path?: Path;
  readonly reason: string;
}

export interface ResolvedMember extends Target {
  readonly state: 'resolved';
  /** For an external, only apiVersion, kind and the metadata that selects it. Empty for an extension. */
  readonly manifest: Manifest;
  /** The input of an extension. */
  readonly input?: Json | undefined;
  /** The fields of the manifest that hold a Secret's values, or something computed from them. */
  readonly sensitive: readonly Path[];
}

export interface BlockedMember extends Target {
  readonly state: 'blocked';
  readonly waits: readonly Wait[];
  /** A condition or a list is unresolved, so it is not even known which objects there are. See `covers`. */
  readonly undecided: boolean;
  /** The manifest as far as it is known. The fields in `unknown` are left out of objects, and null in lists. */
  readonly preview: JsonObject | undefined;
  readonly unknown: readonly Path[];
  readonly sensitive: readonly Path[];
  /** Whether the member id `id` is, or may turn out to be, this one. Such an object must not be deleted. */
  covers(id: string): boolean;
}

export interface ExcludedMember extends Target {
  readonly state: 'excluded';
}

export type Member = ResolvedMember | BlockedMember | ExcludedMember;

export interface Values {
  /** The value of `expr`, or a symbol while an input is missing. */
  of(expr: Expr): unknown;
}

/** Evaluates one graph against a world that may change between calls. Make a new one for each deploy or reconcile. */
export interface Evaluator {
  /** What a declaration stands for now. Throws for a bad or colliding name, and when a `derive` function throws. */
  members(declaration: Declaration): Member[];
  /** How a member stands, by its readiness rule. */
  verdict(target: Target): Verdict;
  /** The status. It does not wait for readiness; fields whose inputs are missing are left out. */
  status(): JsonObject;
  /** Evaluates single expressions, for as long as the world stays as it is. */
  evaluation(): Values;
  /** `text` without any secret value that this evaluator has met. */
  mask(text: string): string;
  /** Adds every string in `value` to what `mask` hides, as it is and as base64. */
  conceal(value: unknown): void;
  /** All that `mask` hides so far, to be stored and given to another evaluator's `conceal` or to a `Masker`. */
  secrets(): string[];
}
