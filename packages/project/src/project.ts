// What a project is, as its author writes it and as the rest of the package reads it.
import type { AnyObject, Composition, Source } from '@trivet/core';
import type { Backend } from '@trivet/core/backend';

/** A part of a spec: files may give the rest, and `null` removes what they gave. */
export type Values<Spec> = Spec extends readonly unknown[]
  ? Readonly<Spec>
  : Spec extends object
    ? { readonly [Key in keyof Spec]?: Values<Spec[Key]> | null | undefined }
    : Spec;

/** One use of a composition in a project. */
export interface ProjectInstance {
  readonly composition: Composition;
  readonly name: string;
  /** By default the context's, and `default` where no cluster is asked. */
  readonly namespace?: string | undefined;
  /** The kubeconfig's context. By default the current one. */
  readonly context?: string | undefined;
  /** YAML or JSON, relative to the file that defines the project. Later files win. */
  readonly valuesFiles?: readonly (string | URL)[] | undefined;
  /** They win over the files. */
  readonly values?: object | undefined;
  /** For selecting instances, and for policies. */
  readonly tags?: Readonly<Record<string, string | undefined>> | undefined;
  /** A back end, or its name. `direct` by default. */
  readonly via?: string | Backend | undefined;
  /** The options of that back end's definitions in rendered files, such as the `image` of a Crossplane function. */
  readonly definitionOptions?: object | undefined;
  /** What must be ready first: other instances, or their `name`, `namespace/name` or `context:namespace/name`. */
  readonly needs?: readonly (string | ProjectInstance)[] | undefined;
  readonly createNamespace?: boolean | undefined;
}

/** An instance once its project is defined. */
export interface ListedInstance extends Omit<ProjectInstance, 'valuesFiles' | 'tags' | 'needs'> {
  /** `context:namespace/name`, without the parts that were not given. */
  readonly id: string;
  /** Absolute paths. */
  readonly valuesFiles: readonly string[];
  readonly tags: Readonly<Record<string, string | undefined>>;
  /** The ids of other instances. */
  readonly needs: readonly string[];
}

export interface PolicyInput {
  /** A copy: changing it changes nothing. */
  readonly manifest: AnyObject;
  /** The resource's id in its composition. */
  readonly id: string;
  readonly instance: ListedInstance;
}

/** Returns what is wrong with an object, if anything. */
export type Policy = (
  input: PolicyInput,
) => string | readonly (string | false | undefined)[] | false | null | undefined;

export interface Project {
  readonly instances: readonly ListedInstance[];
  readonly policies: readonly Policy[];
  /** Where it was defined. */
  readonly source: Source | undefined;
}
