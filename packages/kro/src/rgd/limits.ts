import { type Backend, checkSupport, type Declaration, type Graph } from '@trivet/core/backend';
import { isKind } from '@trivet/core/kubernetes';
import { fieldAt, metadataField } from '@trivet/core/tracing';
import { type Expr, find, same, TrivetError } from '@trivet/tracking';
import { argsOf } from '../expr/operations.js';
import { NAMESPACE } from '../symbolic/trace.js';

export const SUPPORT: Pick<Backend, 'name' | 'honours'> = { name: 'kro', honours: ['uid'] };

const KROS_KEY = /^(?:internal\.)?kro\.run\//;

/** Whether a manifest has a label or an annotation with such a key, on any path. */
export function hasKey(template: Expr, map: 'labels' | 'annotations', wanted: RegExp): boolean {
  const isWanted = (node: Expr): boolean =>
    node.kind === 'object' && node.fields.some(([key]) => typeof key === 'string' && wanted.test(key));
  return find(metadataField(template, map), isWanted) !== undefined;
}

export const isNamespace = (declaration: Declaration): boolean =>
  declaration.role === 'resource' && isKind(declaration.type, 'Namespace', '');

export const OWN_NAMESPACE =
  "A Namespace has the name of the instance's own. kro would delete it with all that others keep in it, and then wait for ever.";

/** A name without what only passes it on. */
function bare(name: Expr): Expr {
  const isAlone = name.kind === 'template' && name.parts.length === 1;
  const [inner] = isAlone ? name.parts : (argsOf(name, 'default') ?? argsOf(name, 'String') ?? []);
  return inner ? bare(inner) : name;
}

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
  if (hasKey(template, 'labels', KROS_KEY) || hasKey(template, 'annotations', KROS_KEY))
    return ['kro keeps the labels and annotations kro.run/… for itself.', 'Use a key with another prefix.'];
  if (isNamespace(declaration) && same(bare(metadataField(template, 'name')), NAMESPACE))
    return [OWN_NAMESPACE, 'Create the namespace beforehand, or give this one another name.'];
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
