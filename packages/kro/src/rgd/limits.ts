import { type Backend, checkSupport, type Declaration, type Graph } from '@trivet/core/backend';
import { isKind } from '@trivet/core/kubernetes';
import { fieldAt, metadataField } from '@trivet/core/tracing';
import { type Expr, find, TrivetError } from '@trivet/tracking';

export const SUPPORT: Pick<Backend, 'name' | 'honours'> = { name: 'kro', honours: ['uid'] };

const isKrosLabel = (key: string | Expr): boolean =>
  typeof key === 'string' && /^(?:(?:internal\.)?kro\.run\/|app\.kubernetes\.io\/managed-by$)/.test(key);

const hasKrosLabel = (node: Expr): boolean => node.kind === 'object' && node.fields.some(([key]) => isKrosLabel(key));

function objection(declaration: Declaration, graph: Graph): [problem: string, fix: string] | undefined {
  if (declaration.role !== 'resource') return undefined;
  const { id, type, template, generated } = declaration;
  if (generated)
    return [
      'kro cannot make a random value and keep it.',
      'Create the Secret beforehand and read it with secret.external(id, { name }).',
    ];
  const crd = declaration.dependsOn.length > 0 && graph.edgesOf(id).find(({ cause }) => cause === 'definition');
  if (crd) {
    return [
      `kro needs ${type.kind} to be served before it accepts the definition, and ${crd.source} only defines it here.`,
      'Split the composition in two, and install the one with the CRD first.',
    ];
  }
  if (find(metadataField(template, 'labels'), hasKrosLabel))
    return ['kro sets the labels kro.run/… and app.kubernetes.io/managed-by itself.', 'Take the label out.'];
  const isComputed = (node: Expr): boolean =>
    !['literal', 'object', 'array'].includes(node.kind) ||
    (node.kind === 'literal' && String(node.value).includes('${'));
  if (
    isKind(type, 'CustomResourceDefinition', 'apiextensions.k8s.io') &&
    find(fieldAt(template, ['spec']), isComputed)
  ) {
    return [
      'kro allows neither expressions nor the text ${ in the spec of a CRD.',
      'Make it constant, or install the CRD separately.',
    ];
  }
  return undefined;
}

/** Refuses what kro cannot do, whatever the expressions. */
export function checkLimits(graph: Graph): void {
  checkSupport(graph, SUPPORT);
  for (const declaration of graph.declarations.values()) {
    const [problem, fix] = objection(declaration, graph) ?? [];
    if (problem && fix)
      throw new TrivetError('unsupported', problem, { fix, id: declaration.id, site: declaration.site });
  }
  if (graph.declarations.size === 0) {
    throw new TrivetError('unsupported', 'kro needs at least one resource.', { fix: 'Declare one.', site: graph.site });
  }
}
