// Shorthands are not lifted, and on kro every value from the spec is Pending. So they may look at the shape of an
// argument but never at a value, they treat `undefined` as they treat a Pending, and their `derive` functions have no
// free variables. Maps become lists sorted by name, the only order that a spec keeps on every back end.
import { derive, type Input, TrivetError } from '@trivet/core';
import { type Expr, isPending, isPlainObject, toExpr } from '@trivet/tracking';
import type { ContainerPort, EnvVar, EnvVarSource, ServicePort } from '../generated/types.js';

/** Environment variables by name. An object says where Kubernetes gets the value, as `valueFrom` does. */
export type Env = Record<string, string | number | boolean | EnvVarSource>;

/** Port numbers by name, such as `{ http: 8080 }`. */
export type Ports = Record<string, number>;

/** Whether the caller wrote the field at all, whatever its value. */
export const mentions = (options: object, field: string): boolean => isPending(options) || field in options;

export const isList = (value: unknown): value is unknown[] => !isPending(value) && Array.isArray(value);

function refuseShape(field: string): never {
  const example = field === 'ports' ? '{ http: 8080 }' : '{ name: value }';
  const problem = `${field} must be a map, or a list as Kubernetes has it.`;
  throw new TrivetError('invalid-value', problem, { fix: `Write ${field}: ${example}.` });
}

/** A list is taken as it is, in its own order. */
function checkedList<Item>(list: readonly unknown[], field: string): Item[] {
  if (list.some((item) => typeof item === 'string' || typeof item === 'number')) refuseShape(field);
  return list as Item[];
}

/** The entries of a map whose keys are known while the body runs. */
export function knownEntries(map: unknown, field: string): [string, unknown][] | undefined {
  if (map === undefined || isPending(map) || isList(map)) return undefined;
  if (!isPlainObject(map)) refuseShape(field);
  return Object.entries(map).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The plain value that `derive` hands to its function. */
const later = <Value>(value: unknown): Value => value as Value;

function checkOrder(entries: readonly [string, unknown][]): void {
  for (const [index, [name, value]] of entries.entries()) {
    const text = typeof value === 'string' ? value.replaceAll('$$', '') : '';
    const [used] = entries.slice(index + 1).find(([other]) => text.includes(`$(${other})`)) ?? [];
    if (used === undefined) continue;
    throw new TrivetError('invalid-value', `${name} uses $(${used}), which comes after it when sorted by name.`, {
      fix: 'Kubernetes expands only earlier variables. Rename one, or give env as a list.',
    });
  }
}

/** Whether a condition chooses an object for this value. */
function mayBeObject(expr: Expr): boolean {
  if (expr.kind === 'conditional') return mayBeObject(expr.yes) || mayBeObject(expr.no);
  return expr.kind === 'group' ? mayBeObject(expr.value) : expr.kind === 'object';
}

function variable(name: string, value: unknown): Input<EnvVar | undefined> {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') {
    return { name, value: `${value}` };
  }
  if (!isPending(value) && isPlainObject(value)) return { name, valueFrom: value };
  if (mayBeObject(toExpr(value))) {
    return derive({ name, value: later<string | EnvVarSource | undefined>(value) }, (entry) => {
      if (typeof entry.value === 'object') return { name: entry.name, valueFrom: entry.value };
      return entry.value === undefined ? undefined : { name: entry.name, value: `${entry.value}` };
    });
  }
  return derive({ name, value: later<string | undefined>(value) }, (entry) =>
    entry.value === undefined ? undefined : { name: entry.name, value: `${entry.value}` },
  );
}

export function envList(env: unknown): Input<EnvVar[] | undefined> {
  if (isList(env)) return checkedList(env, 'env');
  const entries = knownEntries(env, 'env');
  if (entries) {
    checkOrder(entries);
    return entries.map(([name, value]) => variable(name, value));
  }
  return derive(later<Record<string, string> | EnvVar[] | undefined>(env), (map) => {
    if (map === undefined) return undefined;
    if (Array.isArray(map)) return map;
    const names = Object.keys(map).sort();
    return names.map((name) => ({ name, value: `${map[name]}` }));
  });
}

export function containerPorts(ports: unknown): Input<ContainerPort[] | undefined> {
  if (isList(ports)) return checkedList(ports, 'ports');
  return (
    knownEntries(ports, 'ports')?.map(([name, port]) =>
      typeof port === 'number'
        ? { name, containerPort: port }
        : derive({ name, port: later<number | undefined>(port) }, (entry) =>
            entry.port === undefined ? undefined : { name: entry.name, containerPort: entry.port },
          ),
    ) ??
    derive(later<Ports | ContainerPort[] | undefined>(ports), (map) => {
      if (map === undefined) return undefined;
      if (Array.isArray(map)) return map;
      const names = Object.keys(map).sort();
      return names.map((name) => ({ name, containerPort: map[name] as number }));
    })
  );
}

/** Each port of a map forwards to the container's port of the same name. */
export function servicePorts(ports: unknown): Input<ServicePort[] | undefined> {
  if (isList(ports)) return checkedList(ports, 'ports');
  return (
    knownEntries(ports, 'ports')?.map(([name, port]) =>
      typeof port === 'number'
        ? { name, port, targetPort: name }
        : derive({ name, port: later<number | undefined>(port) }, (entry) =>
            entry.port === undefined ? undefined : { name: entry.name, port: entry.port, targetPort: entry.name },
          ),
    ) ??
    derive(later<Ports | ServicePort[] | undefined>(ports), (map) => {
      if (map === undefined) return undefined;
      if (Array.isArray(map)) return map;
      const names = Object.keys(map).sort();
      return names.map((name) => ({ name, port: map[name] as number, targetPort: name }));
    })
  );
}

/** The ports of a Service that offers all of a workload's, under the same numbers. */
export function offeredPorts(ports: unknown): Input<ServicePort[] | undefined> {
  if (knownEntries(ports, 'ports')) return servicePorts(ports);
  return derive(later<Ports | ContainerPort[] | undefined>(ports), (map) => {
    if (map === undefined) return undefined;
    if (Array.isArray(map))
      return map.map((port) => ({ name: port.name, protocol: port.protocol, port: port.containerPort }));
    const names = Object.keys(map).sort();
    return names.map((name) => ({ name, port: map[name] as number, targetPort: name }));
  });
}
