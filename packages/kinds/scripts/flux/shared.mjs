// The fields that Flux's kinds have in common. The names and types are those of Flux's published API.
import { z } from 'zod';

export const text = z.string();
export const flag = z.boolean();
export const count = z.int();
export const time = z.iso.datetime();
export const texts = z.array(text);
export const textMap = z.record(text, text);
export const oneOf = (...values) => z.enum(values);

/** An object with required fields, and optional ones. */
export const fields = (required, optional = {}) => z.object({ ...z.object(optional).partial().shape, ...required });
export const optional = (shape) => fields({}, shape);
export const list = (required, rest) => z.array(fields(required, rest));
export const all = (type, names) => Object.fromEntries(names.split(' ').map((name) => [name, type]));

export const named = fields({ name: text });
export const interval = text.describe('Time between reconciles, such as `10m`.');
export const timeout = text.describe('When to give up, such as `5m`.');
export const suspend = flag.describe('Pauses reconciling.');
export const metadata = optional({ annotations: textMap, labels: textMap });
export const reference = (...kinds) => fields({ kind: oneOf(...kinds), name: text }, all(text, 'apiVersion namespace'));

const target = optional(all(text, 'annotationSelector group kind labelSelector name namespace version'));
export const ignoreRules = list({ paths: texts }, { target });
export const overlays = {
  images: list({ name: text }, all(text, 'digest newName newTag')),
  patches: list({ patch: text }, { target }),
};
export const inventory = fields({ entries: list(all(text, 'id v')) });

/** What HelmRelease and Kustomization, which both apply objects, share. */
export const applying = {
  commonMetadata: metadata.describe('Put on every applied object.'),
  dependsOn: list({ name: text }, all(text, 'namespace readyExpr')).describe('Others of this kind to wait for.'),
  healthCheckExprs: list(all(text, 'apiVersion current'), all(text, 'failed inProgress kind')),
  kubeConfig: optional({ configMapRef: named, secretRef: fields({ name: text }, { key: text }) }),
  serviceAccountName: text.describe('The account to act as when applying.'),
  suspend,
  targetNamespace: text.describe('Where the applied objects go.'),
  timeout,
};

const conditions = list(
  { lastTransitionTime: time, status: oneOf('True', 'False', 'Unknown'), ...all(text, 'message reason type') },
  { observedGeneration: count },
);

export function crd({ apiVersion, kind, plural, description, spec, status }) {
  const [group, name] = apiVersion.split('/');
  const live = optional({ conditions, lastHandledReconcileAt: text, observedGeneration: count, ...status });
  const whole = fields({ spec }, { status: live }).describe(description);
  const schema = { openAPIV3Schema: z.toJSONSchema(whole, { io: 'input' }) };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    spec: { group, scope: 'Namespaced', names: { kind, plural }, versions: [{ name, schema }] },
  };
}
