// Instances as a GitOps tool gets them: objects, in units that it applies together.
import type { Manifest, Source } from '@trivet/core';
import type { Readiness } from '@trivet/core/readiness';

/** One object on its way to a file. */
export interface Item {
  readonly manifest: Manifest;
  /** For messages: its instance, its id there, and the line that declared it. */
  readonly origin: {
    readonly instance: string;
    readonly id?: string | undefined;
    readonly source?: () => Source | undefined;
  };
  readonly readiness: Readiness;
  /** It is a back end's definition or custom resource, of which neither tool can tell the health by itself. */
  readonly isOfBackend: boolean;
  /** No tool may delete it. */
  readonly isKept: boolean;
  readonly isReplaceable: boolean;
  readonly shared: boolean | 'if-needed';
  /** What must be ready before it is applied. */
  readonly after: Link[];
}

export interface Link {
  readonly item: Item;
  /** Its `namespace` or its `definition`, or else what it was told to wait for. */
  readonly cause: 'dependsOn' | 'namespace' | 'definition';
}

/** The objects of one instance, or some that several instances have in common. */
export interface Unit {
  /** Unique in its cluster, and fit to name an object. */
  readonly name: string;
  /** The folder of its cluster. It is empty or ends with a slash, as `folder` does. */
  readonly root: string;
  /** Below `root`. */
  readonly folder: string;
  readonly items: readonly Item[];
  readonly isCommon: boolean;
  /** The ids of the instances that it is written for. */
  readonly users: readonly string[];
  /** The length of the longest chain of needs below it. */
  readonly level: number;
  /** What must be ready before any of it is applied. */
  readonly needs: Set<Unit>;
}

/** One file of the output, other than a list of files. */
export interface Document {
  readonly path: string;
  readonly content: object;
  /** It is written if this is. */
  readonly unit: Unit;
}

/** Folders that are no part of what the folder above them lists. No namespace can have such a name. */
export const FLUX_FOLDER = '_flux';
export const ARGO_CD_FOLDER = '_argocd';
