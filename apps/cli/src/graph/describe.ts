import type { Declaration, Graph } from '@trivet/core/backend';
import { formatPath } from '@trivet/core/data';
import type { Edge } from '@trivet/core/tracing';
import type { Diagram } from '@trivet/graph';

function kindOf(declaration: Declaration): string {
  const notes = [
    ...(declaration.role === 'external' ? [declaration.many ? 'external list' : 'external'] : []),
    ...declaration.frames.map(({ kind }) => (kind === 'when' ? 'conditional' : 'for each item')),
  ];
  const kind = declaration.role === 'extension' ? declaration.feature : declaration.type.kind;
  return notes.length > 0 ? `${kind} (${[...new Set(notes)].join(', ')})` : kind;
}

function causeOf({ cause, path, field }: Edge): string {
  const reader = formatPath(field) || 'its condition or list';
  const read = `${formatPath(path) || 'the whole object'} → ${reader}`;
  const causes: Record<Edge['cause'], string> = {
    read,
    declared: `${read} (declared: no wait)`,
    readiness: `readiness → ${reader}`,
    dependsOn: 'dependsOn',
    namespace: 'its Namespace',
    definition: 'its CRD',
  };
  return causes[cause];
}

/** Each declaration that `id` refers to, with the fields that cause it. */
function sourcesOf(graph: Graph, id: string): [source: string, causes: string[]][] {
  const sources = new Map<string, Set<string>>();
  for (const edge of graph.edgesOf(id)) {
    sources.set(edge.source, (sources.get(edge.source) ?? new Set<string>()).add(causeOf(edge)));
  }
  return [...sources].map(([source, causes]) => [source, [...causes]]);
}

/** An arrow leads from a resource to one that needs it. */
export function diagramOf(graph: Graph): Diagram {
  const declarations = [...graph.declarations.values()];
  return {
    nodes: declarations.map((each) => ({
      id: each.id,
      label: `${each.id}\n${kindOf(each)}`,
      dashed: each.role !== 'resource',
    })),
    edges: declarations.flatMap(({ id }) =>
      sourcesOf(graph, id).map(([from, causes]) => ({ from, to: id, label: causes.join('\n') })),
    ),
  };
}

function branches(items: readonly string[][]): string[] {
  return items.flatMap((lines, index) => {
    const [first, rest] = index === items.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
    return lines.map((line, row) => (row === 0 ? first : rest) + line);
  });
}

/** The resources in the order of deployment, and below each what it needs. */
export function treeOf(graph: Graph, name: string): string {
  const resources = [...graph.declarations.values()].map((each) => [
    `${each.id}  ${kindOf(each)}`,
    ...branches(
      sourcesOf(graph, each.id).flatMap(([source, causes]) => causes.map((cause) => [`${source}: ${cause}`])),
    ),
  ]);
  return [`${name}  ${graph.definition.kind}`, ...branches(resources), ''].join('\n');
}
