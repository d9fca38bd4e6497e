import { metadataOf, type PendingValue, type ResourceOptions, TrivetError } from '@trivet/core';
import { isPending } from '@trivet/tracking';

// `when` and `scope` hand out new handles for a resource, so this is kept among its options, not by its handle.
const PORTS = Symbol.for('trivet.kinds.ports');

/** Options for a resource whose map of ports other shorthands can then look up. */
export const withPorts = <Live>(options: ResourceOptions<Live> | undefined, ports: unknown): ResourceOptions<Live> =>
  Object.assign({ [PORTS]: { ports } }, options);

/** Nothing if no shorthand declared the resource. */
export const portsOf = (handle: PendingValue<unknown>): { readonly ports: unknown } | undefined =>
  Reflect.get(metadataOf(handle).options, PORTS) as { ports: unknown } | undefined;

/** Kubernetes accepts a misspelt port name, and then routes nothing. */
export function checkPortName(target: PendingValue<unknown>, name: string): void {
  const ports = portsOf(target)?.ports;
  if (typeof ports !== 'object' || ports === null || isPending(ports) || name in ports) return;
  const names = Object.keys(ports);
  const fix = names.length > 0 ? `Choose from: ${names.join(', ')}.` : `Give it one: ports: { ${name}: 8080 }.`;
  throw new TrivetError('invalid-value', `${metadataOf(target).id} has no port named "${name}".`, { fix });
}
