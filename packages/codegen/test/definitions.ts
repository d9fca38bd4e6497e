export function crd(kind, group, versions, scope = 'Namespaced') {
  const spec = {
    group,
    scope,
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: Object.entries(versions).map(([name, { served = true, deprecated, ...properties }], index) => ({
      name,
      served,
      deprecated,
      storage: index === 0,
      schema: { openAPIV3Schema: { type: 'object', properties } },
    })),
  };
  const metadata = { name: `${spec.names.plural}.${group}` };
  return { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata, spec };
}

export function xrd(version, kind, more = {}) {
  const { spec } = crd(kind, 'platform.example.com', { v1: { spec: object({ size: text }) } });
  const apiVersion = `apiextensions.crossplane.io/${version}`;
  return { apiVersion, kind: 'CompositeResourceDefinition', spec: { ...spec, scope: undefined, ...more } };
}

export const text = { type: 'string' };
export const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
export const fromFile = (manifests) => manifests.map((manifest, i) => ({ manifest, origin: `crds.yaml:${i + 1}` }));
