import { type Flavour, withCrossplaneFields } from './crossplane-fields.js';
import type { Kind } from './kind.js';
import { ANYTHING, type Fields, fieldsOf, itemsOf, normalise, textOf } from './schema.js';

/** A CRD or an XRD, and where it came from, such as `crds.yaml:12`. */
export interface Definition {
  readonly manifest: unknown;
  readonly origin: string;
}

export function definitionError(origin: string, problem: string, fix: string): Error {
  return Object.assign(new Error(`${origin}: ${problem}`), { code: 'bad-definition', fix });
}

/** Whether an object is a CRD or an XRD. */
export function isDefinition(manifest: unknown): boolean {
  const { apiVersion, kind } = fieldsOf(manifest);
  const group = textOf(apiVersion)?.split('/')[0];
  return (
    (group === 'apiextensions.k8s.io' && kind === 'CustomResourceDefinition') ||
    (group === 'apiextensions.crossplane.io' && kind === 'CompositeResourceDefinition')
  );
}

// These are the API server's rules. They also keep names from steering the paths of generated files.
const LABEL = /^[a-z](?:[-a-z\d]*[a-z\d])?$/;
const KIND = new RegExp(LABEL, 'i');
const GROUP = /^[a-z\d](?:[-a-z\d]*[a-z\d])?(?:\.[a-z\d](?:[-a-z\d]*[a-z\d])?)+$/;

/** Each kind that a definition makes, as its served versions. An XRD with claims makes two. */
export function readDefinition({ manifest, origin }: Definition): Kind[][] {
  const { apiVersion, kind: type, spec: rawSpec } = fieldsOf(manifest);
  const spec = fieldsOf(rawSpec);
  if (!isDefinition(manifest)) throw definitionError(origin, 'this is no CRD or XRD', 'Leave it out.');
  if (apiVersion === 'apiextensions.k8s.io/v1beta1') {
    const fix = 'Use the apiextensions.k8s.io/v1 form of this CRD, or import it from a cluster.';
    throw definitionError(origin, 'Kubernetes has not served v1beta1 CRDs since 1.22', fix);
  }

  function checked(value: unknown, field: string, pattern: RegExp): string {
    if (typeof value === 'string' && value.length <= 253 && pattern.test(value)) return value;
    const problem = `spec.${field} is ${value === undefined ? 'missing' : `not valid: ${JSON.stringify(value)}`}`;
    throw definitionError(origin, problem, 'Correct the definition: the API server would refuse it too.');
  }

  function versionsOf(field: 'names' | 'claimNames', namespaced: boolean, flavour?: Flavour): Kind[] {
    const names = fieldsOf(spec[field]);
    const common = {
      group: checked(spec.group, 'group', GROUP),
      kind: checked(names.kind, `${field}.kind`, KIND),
      plural: checked(names.plural, `${field}.plural`, LABEL),
      namespaced,
    };
    const versions: Fields[] = itemsOf(spec.versions).map(fieldsOf);
    if (versions.length === 0) checked(undefined, 'versions', LABEL);
    return versions
      .filter(({ served }) => served !== false)
      .map(({ name, deprecated, schema: holder }) => {
        const schema = normalise(fieldsOf(holder).openAPIV3Schema ?? { type: 'object', ...ANYTHING }, 'custom');
        return {
          ...common,
          version: checked(name, 'versions[].name', LABEL),
          deprecated: deprecated === true,
          schema: flavour ? withCrossplaneFields(schema, flavour) : schema,
        };
      });
  }

  if (type === 'CustomResourceDefinition') {
    return [versionsOf('names', checked(spec.scope, 'scope', /^(Namespaced|Cluster)$/) === 'Namespaced')];
  }
  const usual = apiVersion === 'apiextensions.crossplane.io/v1' ? 'LegacyCluster' : 'Namespaced';
  const scope = checked(spec.scope ?? usual, 'scope', /^(Namespaced|Cluster|LegacyCluster)$/);
  const composite = versionsOf(
    'names',
    scope === 'Namespaced',
    scope === 'LegacyCluster' ? 'legacy composite' : 'composite',
  );
  return spec.claimNames ? [composite, versionsOf('claimNames', true, 'claim')] : [composite];
}
