import {
  derive,
  edit,
  type Handle,
  metadataOf,
  orElse,
  type Pending,
  type PendingValue,
  type ResourceOptions,
  TrivetError,
} from '@trivet/core';
import { horizontalPodAutoscaler, ingress, service } from '../generated/kinds.js';
import type {
  Deployment,
  HorizontalPodAutoscaler,
  Ingress,
  ObjectMeta,
  Service,
  ServicePort,
  ServiceSpec,
  StatefulSet,
} from '../generated/types.js';
import { knownEntries, mentions, offeredPorts, type Ports, servicePorts } from './lists.js';
import type { Fields } from './pod.js';
import { checkPortName, PORTS } from './ports-of.js';

/** A Service, an Ingress or an autoscaler only reaches into its own namespace. */
function beside<Own extends PendingValue<{ metadata?: ObjectMeta }>>(
  target: { readonly metadata: Pending<ObjectMeta> },
  handle: Own,
): Own {
  edit<{ metadata?: ObjectMeta }>(handle, (draft) => {
    draft.metadata.namespace = target.metadata.namespace;
  });
  return handle;
}

/**
 * A Service for what `simpleDeployment` returned. It offers the Deployment's ports, or else `ports`, each of which
 * forwards to the container's port of the same name. A list of ports is taken as it is.
 *
 * @example
 * const svc = serviceFor('svc', web, { ports: { http: 80 } });
 */
export function serviceFor(
  id: string,
  workload: Handle<Deployment>,
  fields: Fields<{ ports?: Ports | ServicePort[] } & Pick<ServiceSpec, 'type'>> = {},
  options?: ResourceOptions<Service>,
): Handle<Service> {
  const offered = PORTS.get(workload);
  if (!offered) {
    throw new TrivetError('invalid-value', `${metadataOf(workload).id} does not come from simpleDeployment.`, {
      fix: 'Write its Service with service(id, { spec: { selector, ports } }).',
    });
  }
  const hasOwnPorts = mentions(fields, 'ports');
  const ports = hasOwnPorts ? fields.ports : offered.ports;
  const entries = knownEntries(ports, 'ports');
  for (const [name] of entries ?? []) checkPortName(workload, name);
  if (entries?.length === 0) {
    const fix = 'Give the Deployment one: ports: { http: 8080 }.';
    throw new TrivetError('invalid-value', 'A Service needs a port.', { fix });
  }
  const listed = hasOwnPorts ? servicePorts(ports) : offeredPorts(ports);
  const spec = { type: fields.type, selector: offered.selector, ports: listed };
  const handle = service(id, { metadata: fields.metadata, spec }, options);
  PORTS.set(handle, { ports });
  return beside(workload, handle);
}

type IngressFields = Fields<{
  host: string;
  /** A prefix. `/` by default. */
  path?: string;
  className?: string;
  /** The Secret with the certificate for `host`. */
  tlsSecretName?: string;
}> & {
  /** The name of the Service's port. `http` by default. */
  readonly port?: string;
};

/**
 * An Ingress that sends one host's requests to a Service.
 *
 * @example
 * ```ts
 * import { ingressFor, serviceFor, simpleDeployment } from '@trivet/kinds';
 *
 * export function site(image: string, host: string) {
 *   const web = simpleDeployment('web', { image, ports: { http: 8080 } });
 *   return ingressFor('ingress', serviceFor('svc', web), { host });
 * }
 * ```
 */
export function ingressFor(
  id: string,
  target: Handle<Service>,
  fields: IngressFields,
  options?: ResourceOptions<Ingress>,
): Handle<Ingress> {
  const { metadata, host, className } = fields;
  const port = mentions(fields, 'port') ? fields.port : 'http';
  if (typeof port === 'string') checkPortName(target, port);
  const backend = { service: { name: target.metadata.name, port: { name: orElse(port, 'http') } } };
  const paths = [{ path: orElse(fields.path, '/'), pathType: 'Prefix' as const, backend }];
  const tls = mentions(fields, 'tlsSecretName')
    ? derive({ host: host as string, secretName: fields.tlsSecretName }, (given) =>
        given.secretName === undefined ? undefined : [{ hosts: [given.host], secretName: given.secretName }],
      )
    : undefined;
  const spec = { ingressClassName: className, rules: [{ host, http: { paths } }], tls };
  return beside(target, ingress(id, { metadata, spec }, options));
}

/**
 * An autoscaler between `min` (1 by default) and `max` replicas. It aims for `cpu` percent (80 by default) of the
 * CPU that the pods request, so the workload needs `resources.requests.cpu`, and should set no `replicas`.
 *
 * @example
 * ```ts
 * import { autoscalerFor, simpleDeployment } from '@trivet/kinds';
 *
 * export function scaled(image: string) {
 *   const web = simpleDeployment('web', { image, resources: { requests: { cpu: '100m' } } });
 *   return autoscalerFor('scale', web, { max: 5 });
 * }
 * ```
 */
export function autoscalerFor(
  id: string,
  workload: Handle<Deployment> | Handle<StatefulSet>,
  fields: Fields<{ min?: number; max: number; cpu?: number }>,
  options?: ResourceOptions<HorizontalPodAutoscaler>,
): Handle<HorizontalPodAutoscaler> {
  const { apiVersion, kind } = metadataOf(workload);
  const target = { type: 'Utilization', averageUtilization: orElse(fields.cpu, 80) };
  const spec = {
    scaleTargetRef: { apiVersion, kind, name: workload.metadata.name },
    minReplicas: fields.min,
    maxReplicas: fields.max,
    metrics: [{ type: 'Resource', resource: { name: 'cpu', target } }],
  };
  return beside(workload, horizontalPodAutoscaler(id, { metadata: fields.metadata, spec }, options));
}
