// kro deletes one resource at a time, and before each evaluates every condition, list and name anew, though what they
// read may be gone by then. A failing `includeWhen`, or name of an external, holds the instance for ever. A failing list
// or name of a resource counts as deleted.

import type { Declaration, Graph } from '@trivet/core/backend';
import { metadataField, referencesIn } from '@trivet/core/tracing';
import { type Expr, TrivetError } from '@trivet/tracking';
import { code, identifier } from '../cel/code.js';
import { atom, type Cel, ternary } from '../cel/syntax.js';
import { BOOL, STRING } from '../cel/types.js';

export const DELETING: Cel = atom(code`has(${identifier('schema')}.metadata.deletionTimestamp)`, BOOL);

/** Whether `expr` reads anything but the instance. */
export const isLive = (expr: Expr): boolean => referencesIn(expr).length > 0;

/** What kro finds a declaration's objects by. */
function addressOf(declaration: Declaration): Expr[] {
  const keys = declaration.role === 'external' ? ['name', 'namespace', 'labels'] : ['name', 'namespace'];
  return [
    ...keys.map((key) => metadataField(declaration.template, key)),
    ...declaration.frames.flatMap((frame) => (frame.kind === 'each' ? frame.list : [])),
  ];
}

/** Keeps the externals of a graph from holding up the deletion of an instance, or refuses the graph. */
export class Deletion {
  /** The externals that are found through the instance's own resources, and so cannot be once those go. */
  private readonly unfindable = new Set<string>();

  constructor(private readonly graph: Graph) {
    for (const declaration of graph.declarations.values()) {
      if (declaration.role === 'external') this.checkExternal(declaration);
      else if (this.unfindable.size > 0) this.checkResource(declaration);
    }
  }

  /** A part of an external's address, with a stand-in where it cannot be computed to the end. */
  addressPart(cel: Cel, source: Expr): Cel {
    return this.readsVanishing(source) ? ternary(DELETING, atom('"gone"', STRING), cel) : cel;
  }

  private readsVanishing(expr: Expr): boolean {
    return referencesIn(expr).some(
      ({ source }) => this.unfindable.has(source) || this.graph.declarations.get(source)?.role === 'resource',
    );
  }

  private checkExternal(external: Declaration): void {
    const { id, site, frames } = external;
    if (frames.some((frame) => frame.kind === 'when' && this.readsVanishing(frame.test))) {
      const problem =
        "This external's condition reads the instance's own resources, so kro could never delete the instance.";
      throw new TrivetError('unsupported', problem, { fix: 'Declare it outside the condition.', id, site });
    }
    if (addressOf(external).some((part) => this.readsVanishing(part))) this.unfindable.add(id);
  }

  private checkResource(resource: Declaration): void {
    const read = addressOf(resource)
      .flatMap((part) => referencesIn(part))
      .find(({ source }) => this.unfindable.has(source));
    if (!read) return;
    const problem = `This name or list reads ${read.source}, which kro finds through another resource, and so not while it deletes. The object would be left behind.`;
    const fix = `Name ${read.source} from the spec, or keep its values out of names and lists.`;
    throw new TrivetError('unsupported', problem, { fix, id: resource.id, site: resource.site });
  }
}
