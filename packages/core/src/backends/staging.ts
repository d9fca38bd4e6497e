// How a controller keeps an instance on older code, as pure functions. From these, `@trivet/fleet` stages a rollout.
//
// A template says which code serves a kind. The controller keeps each state of it as a revision. An instance follows the
// latest revision of its template, unless it is pinned.
import type { JsonObject } from '@trivet/tracking';
import type { Typed } from '../identity.js';
import type { Manifest } from '../model.js';
import type { Verdict } from '../readiness/rule.js';

/** What a template or a revision says. */
export interface Program {
  /** The kind of the instances that it is for. */
  readonly serves: Typed;
  /** The names of the objects that run its code, which are also the names of their installations. */
  readonly runtimes: readonly string[];
  /** As a merge patch that makes a template say the same. */
  readonly content: JsonObject;
}

export interface TemplateRevision extends Program {
  readonly name: string;
  readonly template: string;
  /** The latest has the highest. */
  readonly number: number;
  /** Whether the controller can run it. */
  readonly verdict: Verdict;
}

/** Which code an instance runs. The names are absent until the controller has first seen it. */
export interface Placement {
  readonly template: string | undefined;
  readonly revision: string | undefined;
  readonly isPinned: boolean;
  readonly isPaused: boolean;
  /** The controller has seen the pause, and so has ended any earlier reconcile. */
  readonly hasStopped: boolean;
}

export interface Staging {
  readonly templateType: Typed;
  readonly revisionType: Typed;
  /** The `kind` of the installation of a runtime. */
  readonly runtimeKind: string;

  programOf(template: Manifest): Program;
  revisionOf(object: Manifest): TemplateRevision;

  placementOf(instance: Manifest): Placement;
  /** The merge patch that changes it. */
  placing(instance: Manifest, change: Partial<Pick<Placement, 'revision' | 'isPinned' | 'isPaused'>>): JsonObject;
  /** Whether an instance that chooses among revisions by itself would take this one. */
  accepts(instance: Manifest, revision: Manifest): boolean;
  /** Whether it was well when the controller last reported, however long ago that is. */
  wasWell(instance: Manifest): boolean;
  /** How an instance stands with the code that it runs now. Nothing until the controller has tried that code on it. */
  verdictOn(instance: Manifest): Verdict | undefined;
}
