import { type Input, metadataKey, metadataOf, type PendingValue, TrivetError } from '@trivet/core';
import { isPending } from '@trivet/tracking';

interface Offer {
  readonly ports: unknown;
  /** The labels that select a workload's pods. */
  readonly selector?: Input<Record<string, string>>;
}

/** What a resource offers, for other shorthands to look up. It is not set if no shorthand declared the resource. */
export const PORTS = metadataKey<Offer>('@trivet/kinds/ports');

/** The names of the ports, if all are known while the body runs. */
function namesOf(ports: unknown): string[] | undefined {
  if (typeof ports !== 'object' || ports === null || isPending(ports)) return undefined;
  if (!Array.isArray(ports)) return Object.keys(ports);
  const names: unknown[] = ports.map((port) => (isPending(port) ? port : port?.name));
  return names.some(isPending) ? undefined : names.filter((name) => typeof name === 'string');
}

/** Kubernetes accepts a misspelt port name, and then routes nothing. */
export function checkPortName(target: PendingValue<unknown>, name: string): void {
  const names = namesOf(PORTS.get(target)?.ports);
  if (!names || names.includes(name)) return;
  const fix = names.length > 0 ? `Choose from: ${names.join(', ')}.` : `Give it one: ports: { ${name}: 8080 }.`;
  throw new TrivetError('invalid-value', `${metadataOf(target).id} has no port named "${name}".`, { fix });
}
