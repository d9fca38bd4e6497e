// Kubernetes' own types, as zod schemas for a spec. A module apart, as nothing else of Trivet needs zod.
import { type JsonSchema, TrivetError } from '@trivet/core';
import { suggest } from '@trivet/core/data';
import { z } from 'zod';
import type * as types from './generated/types.js';
import { schemaOf } from './schema-of.js';

/** The types that `builtIn` has, by their names in the Kubernetes API. */
export interface BuiltInTypes {
  Affinity: types.Affinity;
  Container: types.Container;
  ContainerPort: types.ContainerPort;
  DeploymentStrategy: types.DeploymentStrategy;
  EnvFromSource: types.EnvFromSource;
  EnvVar: types.EnvVar;
  HostAlias: types.HostAlias;
  IngressTLS: types.IngressTLS;
  LabelSelector: types.LabelSelector;
  Lifecycle: types.Lifecycle;
  LocalObjectReference: types.LocalObjectReference;
  NetworkPolicyEgressRule: types.NetworkPolicyEgressRule;
  NetworkPolicyIngressRule: types.NetworkPolicyIngressRule;
  PersistentVolumeClaimSpec: types.PersistentVolumeClaimSpec;
  PodDNSConfig: types.PodDNSConfig;
  PodSecurityContext: types.PodSecurityContext;
  PolicyRule: types.PolicyRule;
  Probe: types.Probe;
  ResourceRequirements: types.ResourceRequirements;
  SecretKeySelector: types.SecretKeySelector;
  SecurityContext: types.SecurityContext;
  ServicePort: types.ServicePort;
  Toleration: types.Toleration;
  TopologySpreadConstraint: types.TopologySpreadConstraint;
  Volume: types.Volume;
  VolumeMount: types.VolumeMount;
}

const NAMES = `Affinity Container ContainerPort DeploymentStrategy EnvFromSource EnvVar HostAlias IngressTLS
  LabelSelector Lifecycle LocalObjectReference NetworkPolicyEgressRule NetworkPolicyIngressRule PersistentVolumeClaimSpec
  PodDNSConfig PodSecurityContext PolicyRule Probe ResourceRequirements SecretKeySelector SecurityContext
  ServicePort Toleration TopologySpreadConstraint Volume VolumeMount`.split(/\s+/);

function objectFor({ properties, required = [], additionalProperties: values }: JsonSchema): z.ZodType {
  if (!properties) return z.record(z.string(), typeof values === 'object' ? zodFor(values) : z.unknown());
  const fields = Object.entries(properties).map(([key, field]) => {
    const type = zodFor(field);
    return [key, required.includes(key) ? type : type.optional()];
  });
  return z.object(Object.fromEntries(fields));
}

function zodFor(schema: JsonSchema): z.ZodType {
  // Both are marked as an integer or a text, but a quantity may also be a fraction, as in `cpu: 0.5`.
  if (schema === schemaOf('Quantity')) return z.union([z.string(), z.number()]);
  if (schema === schemaOf('IntOrString')) return z.union([z.string(), z.int()]);
  switch (schema.type) {
    case 'string':
      return z.string();
    case 'integer':
      return z.int();
    case 'number':
      return z.number();
    case 'boolean':
      return z.boolean();
    case 'array':
      return z.array(zodFor(schema.items ?? {}));
    default:
      return objectFor(schema);
  }
}

/**
 * A type of Kubernetes, for a field of a spec. It checks the names and the types of fields, and which are required. What
 * their values may be is left to the API server.
 *
 * @example
 * ```ts
 * import { builtIn } from '@trivet/kinds/zod';
 * import { z } from 'zod';
 *
 * export const Spec = z.object({
 *   resources: builtIn('ResourceRequirements').default({ requests: { cpu: '100m' } }),
 *   tolerations: z.array(builtIn('Toleration')).optional(),
 * });
 * ```
 */
export function builtIn<Name extends keyof BuiltInTypes>(
  name: Name,
): z.ZodType<BuiltInTypes[Name], BuiltInTypes[Name]> {
  if (!NAMES.includes(name)) {
    throw new TrivetError('invalid-schema', `builtIn has no type "${name}".`, { fix: suggest(name, NAMES) });
  }
  const schema = zodFor(schemaOf(name)).meta({ title: `Kubernetes ${name}` });
  return schema as z.ZodType<BuiltInTypes[Name], BuiltInTypes[Name]>;
}
