// Runs one instance's body, and keeps what the checks and the operations need of it.
import { type Manifest, TrivetError } from '@trivet/core';
import {
  type Backend,
  type BlockedMember,
  checkSupport,
  createEvaluator,
  type Graph,
  hookMembersOf,
  type ResolvedMember,
  trace,
  type World,
} from '@trivet/core/backend';
import { mergePatch, suggest } from '@trivet/core/data';
import { SAMPLE_UID } from '@trivet/core/tracing';
import { type Direct, backend as direct } from '@trivet/direct';
import { parseValues, readYamlFile } from '@trivet/manifests/yaml';
import type { ListedInstance } from '../project.js';
import type { ProjectOptions } from '../select.js';

export interface Examined {
  readonly instance: ListedInstance;
  readonly backend: Backend;
  /** Equal for the instances of one cluster: its address, or without a connection the context. */
  readonly cluster: string;
  readonly namespace: string;
  readonly spec: unknown;
  readonly graph: Graph;
  /** Its objects, as far as they are known without a cluster. */
  readonly members: readonly (ResolvedMember | BlockedMember)[];
  /** The objects that the hooks of its charts would make. */
  readonly hooks: readonly (ResolvedMember | BlockedMember)[];
  /** What stands for it, if it goes through a controller. */
  readonly customResource: Manifest | undefined;
  readonly warnings: readonly string[];
  /** The secret values that its spec and its objects hold. */
  readonly secrets: readonly string[];
}

export interface ExamineOptions extends ProjectOptions {
  /** Gives an instance's cluster, for an operation that has one. */
  readonly connectionFor?: ((instance: ListedInstance) => Promise<Direct>) | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly timeoutMs?: number | undefined;
}

/** Nothing is observed. But by the time that an object is written, all that it asks about is ready. */
const AS_DEPLOYED: World = {
  observe: () => undefined,
  verdict: () => ({ state: 'ready', reason: 'known after deploy' }),
  ignoreOrder: true,
};

function backendOf(instance: ListedInstance, { via: usual = direct, backends = [] }: ProjectOptions): Backend {
  const { via = usual } = instance;
  if (typeof via !== 'string') return via;
  const all = [direct, ...backends];
  const found = all.find(({ name }) => name === via);
  if (found) return found;
  const fix = suggest(via, [...new Set(all.map(({ name }) => name))]);
  throw new TrivetError('invalid-project', `via names "${via}", which is not among the back ends.`, { fix });
}

function specOf({ valuesFiles, values = {} }: ListedInstance): unknown {
  const patches = [...valuesFiles.map((file) => parseValues(readYamlFile(file), file)), values];
  return patches.reduce<unknown>(mergePatch, {});
}

export async function examine(instance: ListedInstance, options: ExamineOptions): Promise<Examined> {
  const { composition, name } = instance;
  const backend = backendOf(instance, options);
  const spec = specOf(instance);
  const connection = await options.connectionFor?.(instance);
  const namespace = instance.namespace ?? connection?.namespace ?? 'default';
  const placed = { name, namespace, spec };

  const customResource = backend.instance(composition, placed)?.manifest;
  const uid = backend.honours.includes('uid') ? SAMPLE_UID : undefined;
  const graph =
    connection && !customResource
      ? await connection.trace(composition, { ...placed, signal: options.signal, timeoutMs: options.timeoutMs })
      : trace(composition, { ...placed, uid });
  const warnings = [...checkSupport(graph, backend), ...(graph.notes ?? [])];

  const evaluator = createEvaluator(graph, AS_DEPLOYED);
  const resources = [...graph.declarations.values()].filter(({ role }) => role === 'resource');
  const members = resources.flatMap(evaluator.members).filter((member) => member.state !== 'excluded');
  const extensions = [...graph.declarations.values()].filter(({ role }) => role === 'extension');
  const hooks = extensions.flatMap(evaluator.members).flatMap(hookMembersOf);
  const cluster = connection?.server ?? instance.context ?? '';
  const secrets = evaluator.secrets();
  return { instance, backend, cluster, namespace, spec, graph, members, hooks, customResource, warnings, secrets };
}
