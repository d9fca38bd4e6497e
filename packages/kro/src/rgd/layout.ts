import type { Declaration } from '@trivet/core/backend';
import type { Frame } from '@trivet/core/tracing';
import { type Expr, find, isAbsent, TrivetError } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import type { SymbolicGraph } from '../symbolic/trace.js';

/** The conditions around a declaration, up to its first list. */
function leadingTests({ frames }: Declaration): Expr[] {
  const end = frames.findIndex(({ kind }) => kind === 'each');
  return frames.slice(0, end < 0 ? undefined : end).flatMap((frame) => (frame.kind === 'when' ? frame.test : []));
}

export const isLoop = (frame: Frame): frame is Frame & { kind: 'each' } => frame.kind === 'each';

/** The status as leaves, each with the facts under which it is present at all. */
function* statusLeaves(expr: Expr, facts: Facts): Generator<[Expr, Facts]> {
  const isGone = (branch: Expr): boolean => isAbsent(branch) || branch.kind === 'excluded';
  if (expr.kind === 'object') {
    for (const [, value] of expr.fields) yield* statusLeaves(value, facts);
  } else if (expr.kind === 'conditional' && (isGone(expr.yes) || isGone(expr.no))) {
    yield [expr.test, facts];
    yield* statusLeaves(isGone(expr.no) ? expr.yes : expr.no, facts.given(expr.test, isGone(expr.no)));
  } else {
    yield [expr, facts];
  }
}

/**
 * The conditional declarations that cannot use `includeWhen`. kro leaves out everything that so much as mentions a
 * resource that is left out, so one that is mentioned from outside its condition becomes a list of one or none.
 */
export function optionalCollections({ graph, facts }: SymbolicGraph): Set<string> {
  const optional = new Set<string>();
  const mention = (id: string, known: Facts, by: string): void => {
    const source = graph.declarations.get(id);
    if (!source || leadingTests(source).every((test) => known.truth(test))) return;
    if (source.role === 'external') {
      throw new TrivetError(
        'unsupported',
        `This external is conditional, and kro would leave out ${by} along with it.`,
        {
          fix: 'Read it only in resources under the same condition, or declare it without one.',
          id,
          site: source.site,
        },
      );
    }
    optional.add(id);
  };

  for (const [leaf, known] of statusLeaves(graph.status, facts)) {
    find(leaf, (node) => {
      for (const id of node.kind === 'read' ? [node.source] : node.kind === 'ready' ? node.sources : [])
        mention(id, known, 'a status field');
      return false;
    });
  }
  for (const reader of [...graph.declarations.values()].reverse()) {
    const known = optional.has(reader.id) ? facts : leadingTests(reader).reduce((all, test) => all.given(test), facts);
    for (const id of graph.dependencies.get(reader.id) ?? []) mention(id, known, reader.id);
  }
  return optional;
}
