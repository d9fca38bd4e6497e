import { metadataKey, metadataOf, type PendingValue, TrivetError } from '@trivet/core';
import { isPending } from '@trivet/tracking';

/** A resource's map of ports, for other shorthands to look up. It is not set if no shorthand declared the resource. */
export const PORTS = metadataKey<{ readonly ports: unknown }>('@trivet/kinds/ports');

/** Kubernetes accepts a misspelt port name, and then routes nothing. */
export function checkPortName(target: PendingValue<unknown>, name: string): void {
  const ports = PORTS.get(target)?.ports;
  if (typeof ports !== 'object' || ports === null || isPending(ports) || name in ports) return;
  const names = Object.keys(ports);
  const fix = names.length > 0 ? `Choose from: ${names.join(', ')}.` : `Give it one: ports: { ${name}: 8080 }.`;
  throw new TrivetError('invalid-value', `${metadataOf(target).id} has no port named "${name}".`, { fix });
}
