import type { Composition } from '@trivet/core';

/** What `convert` makes. It writes none of it. */
export interface Conversion {
  /** The text of each file by its name. The first is the composition, and the others belong beside it. */
  readonly files: ReadonlyMap<string, string>;
  /** The spec with which the composition gives the original objects. It holds the values of their Secrets. */
  readonly spec: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /** What could not be expressed, or needs a look. None quotes a Secret's value. */
  readonly notes: readonly string[];
}

/** A conversion before it is laid out and checked. */
export interface Draft extends Omit<Conversion, 'files'> {
  readonly code: string;
  readonly otherFiles: ReadonlyMap<string, string>;
  /** Where the composition, loaded from that code, differs from the input. */
  readonly differenceFrom: (composition: Composition) => string | undefined;
}
