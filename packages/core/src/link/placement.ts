import { ABSENT, type Expr, find, fromExpr, isAbsent, same, TrivetError, valueAt } from '@trivet/tracking';
import { groupKind, isKind, type Typed } from '../identity.js';
import { importedKind } from '../kinds/imported.js';
import { readinessFor } from '../kinds/readiness.js';
import type { Declaration, Edge, ExternalDeclaration, KindInfo, ResourceDeclaration } from '../model.js';
import { OPERATIONS, operationOf } from '../operations.js';
import { stageOf } from '../release.js';
import type { JsonSchema } from '../schema/json-schema.js';
import { fieldAt, metadataField, setMetadata, withDefault } from '../templates.js';

const textAt = (template: Expr, ...path: string[]): unknown => {
  const field = fieldAt(template, path);
  return field.kind === 'literal' ? field.value : undefined;
};

const ofKind = (declarations: readonly Declaration[], kind: string, group?: string): ResourceDeclaration[] =>
  declarations.filter(
    (each): each is ResourceDeclaration => each.role === 'resource' && isKind(each.type, kind, group),
  );

/** The CRDs among `declarations`, by the group and kind that each defines. */
export function definitionsIn(declarations: readonly Declaration[]): Map<string, ResourceDeclaration> {
  const crds = ofKind(declarations, 'CustomResourceDefinition', 'apiextensions.k8s.io');
  return new Map(
    crds.map((crd) => [
      `${textAt(crd.template, 'spec', 'names', 'kind')}.${textAt(crd.template, 'spec', 'group')}`,
      crd,
    ]),
  );
}

/** What a CRD in the same composition says of `type`. */
function describedBy({ template }: ResourceDeclaration, type: KindInfo): KindInfo {
  const schema = (): JsonSchema => {
    const versions = fromExpr(fieldAt(template, ['spec', 'versions']), () => undefined);
    const version = Array.isArray(versions) && versions.find((each) => type.apiVersion.endsWith(`/${each?.name}`));
    return (valueAt(version, ['schema', 'openAPIV3Schema']) ?? {}) as JsonSchema;
  };
  const plural = textAt(template, 'spec', 'names', 'plural');
  return { ...type, namespaced: textAt(template, 'spec', 'scope') !== 'Cluster', plural: plural?.toString(), schema };
}

/** Whether a cluster has this kind in namespaces, if that is known. */
export type ScopeLookup = (type: Typed) => boolean | undefined;

/** Completes an untyped declaration from the composition's own CRDs, an imported factory, or else the cluster. */
function complete<Placed extends ResourceDeclaration | ExternalDeclaration>(
  declaration: Placed,
  crds: ReadonlyMap<string, ResourceDeclaration>,
  isNamespaced: ScopeLookup | undefined,
): Placed {
  const { type, readiness } = declaration;
  if (type.schema) return declaration;
  const crd = crds.size > 0 ? crds.get(groupKind(type)) : undefined;
  const known = crd ? describedBy(crd, type) : importedKind(type);
  if (!known) {
    const isClusterScoped = type.isScopeAssumed && isNamespaced?.(type) === false;
    return isClusterScoped ? { ...declaration, type: { ...type, namespaced: false } } : declaration;
  }
  const isDefault = readiness === readinessFor(type);
  return {
    ...declaration,
    type: { ...type, plural: known.plural, namespaced: crd ? known.namespaced : type.namespaced },
    readiness: isDefault ? readinessFor(known) : readiness,
  };
}

/** Gives a declaration its namespace: none for a cluster-scoped kind, and otherwise the instance's by default. */
export function place(
  given: Declaration,
  namespace: Expr,
  crds: ReadonlyMap<string, ResourceDeclaration>,
  isNamespaced?: ScopeLookup,
): Declaration {
  if (given.role === 'extension') return given;
  const declaration = complete(given, crds, isNamespaced);
  const { id, site, type, template } = declaration;
  if (type.namespaced && !isAbsent(namespace))
    return { ...declaration, template: withDefault(template, 'namespace', namespace) };
  const isMissing = isAbsent(metadataField(template, 'namespace'));
  if (!type.namespaced)
    return isMissing ? declaration : { ...declaration, template: setMetadata(template, 'namespace', ABSENT) };
  if (!isMissing || (declaration.role === 'external' && declaration.many)) return declaration;
  throw new TrivetError(
    'missing-namespace',
    `A cluster-scoped composition has no namespace to give this ${type.kind}.`,
    {
      fix: 'Set its namespace.',
      id,
      site,
    },
  );
}

const withoutDefault = (expr: Expr): Expr =>
  expr.kind === 'call' && operationOf(expr) === OPERATIONS.default ? withoutDefault(expr.args[0] ?? ABSENT) : expr;

/** Returns the function that finds what must exist before a declaration can: its Namespace and its CRD. */
export function prerequisitesAmong(declarations: readonly Declaration[]): (declaration: Declaration) => Edge[] {
  const crds = definitionsIn(declarations);
  const named = new Map<unknown, string[]>();
  const computed: [Expr, string][] = [];
  for (const { id, template } of ofKind(declarations, 'Namespace')) {
    const name = withoutDefault(metadataField(template, 'name'));
    if (name.kind === 'literal') named.set(name.value, [...(named.get(name.value) ?? []), id]);
    else computed.push([name, id]);
  }

  if (crds.size + named.size + computed.length === 0) return () => [];
  return (declaration) => {
    const edge = (source: string, cause: Edge['cause']): Edge => ({ source, cause, path: [], field: [] });
    if (declaration.role === 'extension') {
      // A chart's hooks run in the namespace of its release.
      const homes = named.get(stageOf(declaration)?.release.namespace) ?? [];
      return homes.map((home) => edge(home, 'namespace'));
    }
    const crd = crds.get(groupKind(declaration.type));
    const edges = crd ? [edge(crd.id, 'definition')] : [];
    if (!declaration.type.namespaced || named.size + computed.length === 0) return edges;
    const namespace = metadataField(declaration.template, 'namespace');
    const given = withoutDefault(namespace);
    const homes =
      given.kind === 'literal'
        ? (named.get(given.value) ?? [])
        : computed.filter(([name]) => find(namespace, (node) => same(node, name))).map(([, id]) => id);
    return [...edges, ...homes.map((id) => edge(id, 'namespace'))];
  };
}
