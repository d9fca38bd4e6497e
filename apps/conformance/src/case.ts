import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Client, KubeObject, ObjectRef } from '@trivet/client';

/** One state of an instance: the first creates it, and each further one updates it. */
export interface Step {
  readonly spec: object;
  /** The objects that must then exist, as `Kind/name`. With `status`, it keeps the back ends from being wrong alike. */
  readonly objects: readonly string[];
  /** Fields that the status must have. */
  readonly status?: object;
}

/** Where a case runs. The instance is named `demo`, or after the namespace if it is cluster-scoped. */
export interface Place {
  readonly client: Client;
  readonly namespace: string;
}

export interface Probe extends Place {
  /** The custom resource that stands for the instance. */
  readonly instance: ObjectRef;
  /** Polls until `check` no longer throws. */
  eventually(check: () => Promise<void>): Promise<void>;
}

export interface Case {
  /** Part of a namespace's name. */
  readonly name: string;
  /** A file that default-exports a composition, whose kind no other file has. */
  readonly file: string;
  readonly steps: readonly Step[];
  /** Objects that exist beforehand, such as externals and CRDs. */
  readonly given?: readonly KubeObject[];
  /** Stands in for an operator: it is called again and again while the case runs. */
  readonly operator?: (place: Place) => Promise<void>;
  /** The back ends that must refuse it. */
  readonly refusedBy?: readonly string[];
  /** By back end: what only a running controller can show. It runs after the last step's comparison. */
  readonly probes?: Readonly<Record<string, (probe: Probe) => Promise<void>>>;
}

const at = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The source of a composition in `src/compositions`. */
export const scenario = (name: string): string => at(`../src/compositions/${name}.ts`);

/** The source of an example, by its path below `apps/examples/src`. */
export const example = (path: string): string => at(`../../examples/src/${path}`);

/** Each module in `cases` default-exports a list of cases. */
export async function allCases(): Promise<Case[]> {
  const files = readdirSync(at('cases')).filter((file) => /(?<!\.d)\.[jt]s$/.test(file));
  const modules = await Promise.all(files.sort().map((file) => import(at(`cases/${file}`))));
  return modules.flatMap((module: { default: Case[] }) => module.default);
}
