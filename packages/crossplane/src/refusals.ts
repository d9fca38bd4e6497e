import { TrivetError } from '@trivet/core';
import { checkSupport, type Declaration, type Graph } from '@trivet/core/backend';
import { isKind } from '@trivet/core/kubernetes';
import { jsonSchemaOf } from '@trivet/core/schema';
import { fieldAt, metadataField } from '@trivet/core/tracing';

export const SUPPORT = { name: 'crossplane', honours: ['protect', 'uid', 'controllerRef'] } as const;

const unsupported = ({ id, site }: Declaration, problem: string, fix: string): TrivetError =>
  new TrivetError('unsupported', problem, { fix, id, site });

/** The top-level fields of the status that a body returned. */
export const statusFields = ({ status }: Graph): string[] =>
  status.kind === 'object' ? status.fields.map((field) => field[0]).filter((key) => typeof key === 'string') : [];

function reservedField(graph: Graph): string | undefined {
  const { spec, status } = graph.definition;
  if (jsonSchemaOf(spec).properties?.crossplane) return 'spec.crossplane';
  const returned = statusFields(graph);
  const field = ['crossplane', 'trivet'].find(
    (key) => returned.includes(key) || (status && jsonSchemaOf(status).properties?.[key]),
  );
  return field && `status.${field}`;
}

/** Refuses what Crossplane would not do as the other back ends do. `namespace` is the composite's. */
export function checkGraph(graph: Graph, namespace: string | undefined): void {
  checkSupport(graph, SUPPORT);
  const reserved = reservedField(graph);
  if (reserved) {
    throw new TrivetError('unsupported', `${reserved} is reserved on Crossplane.`, {
      fix: 'Rename it.',
      site: graph.site,
    });
  }

  for (const declaration of graph.declarations.values()) {
    if (declaration.role !== 'resource') continue;
    const { type, template } = declaration;
    if (namespace !== undefined && !type.namespaced) {
      const problem = `Crossplane does not let a namespaced composite make a ${type.kind}, which is cluster-scoped.`;
      throw unsupported(declaration, problem, "Give the composition scope: 'Cluster'.");
    }
    const named = metadataField(template, 'namespace');
    if (named.kind === 'literal') checkNamespace(declaration, named.value, namespace);
    if (isKind(type, 'Job', 'batch')) {
      const ttl = fieldAt(template, ['spec', 'ttlSecondsAfterFinished']);
      if (ttl.kind === 'literal' && ttl.value === undefined) continue;
      const problem = 'Crossplane would run this Job again each time its TTL removes it.';
      throw unsupported(declaration, problem, 'Take ttlSecondsAfterFinished out.');
    }
  }
}

/** Crossplane would move the object into the composite's namespace. */
export function checkNamespace(declaration: Declaration, named: unknown, namespace: string | undefined): void {
  if (namespace === undefined || named === undefined || named === namespace) return;
  const problem = "Crossplane keeps what a namespaced composite makes in the composite's namespace.";
  throw unsupported(
    declaration,
    problem,
    "Take metadata.namespace out, set it to self.namespace (for a chart, with edit), or give the composition scope: 'Cluster'.",
  );
}
