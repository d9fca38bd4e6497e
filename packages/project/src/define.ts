import { dirname, isAbsolute, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Composition, TrivetError } from '@trivet/core';
import { locate } from '@trivet/core/tracing';
import { idOf } from './id.js';
import { resolveNeeds } from './needs.js';
import type { ListedInstance, Policy, Project, ProjectInstance, Values } from './project.js';
import { checkShape, invalidProject } from './shape.js';

/** Makes a type error of each field that the spec does not have. A generic argument gets no such check by itself. */
type OnlyKnown<Given, Spec> = Given extends readonly unknown[]
  ? unknown
  : Given extends object
    ? { [Key in keyof Given]: Key extends keyof Spec ? OnlyKnown<Given[Key], NonNullable<Spec[Key]>> : undefined }
    : unknown;

/** An instance whose values fit its own composition. */
type Checked<Given> = Given extends { readonly composition: Composition<infer Spec> }
  ? ProjectInstance & {
      readonly composition: Given['composition'];
      readonly values?: ValuesFor<Given, Spec> | undefined;
    }
  : never;

type ValuesFor<Given, Spec> = Values<Spec> & (Given extends { values: infer Set } ? OnlyKnown<Set, Spec> : unknown);

export interface ProjectDefinition<Instances extends readonly ProjectInstance[] = readonly ProjectInstance[]> {
  readonly instances: Instances & NoInfer<readonly Checked<Instances[number]>[]>;
  readonly policies?: readonly Policy[] | undefined;
}

const BRAND = Symbol.for('trivet.project');

function refuseRepeats(instances: readonly ProjectInstance[]): void {
  const seen = new Set<string>();
  for (const id of instances.map(idOf)) {
    if (seen.has(id)) throw invalidProject(`${id} is listed twice.`, 'Give one another name, namespace or context.');
    seen.add(id);
  }
}

/**
 * Lists instances, and the policies that their objects must pass. Default-export it from `trivet.config.ts`.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { defineProject } from '@trivet/project';
 *
 * declare const Shop: Composition<{ env: string; replicas?: number }>;
 *
 * export default defineProject({
 *   instances: ['dev', 'prod'].map((env) => ({ composition: Shop, name: 'shop', context: env, values: { env } })),
 *   policies: [({ manifest }) => (manifest.kind === 'Pod' ? 'Use a Deployment.' : undefined)],
 * });
 * ```
 */
export function defineProject<const Instances extends readonly ProjectInstance[]>(
  definition: ProjectDefinition<Instances>,
): Project {
  checkShape(definition);
  const given: readonly ProjectInstance[] = definition.instances;
  refuseRepeats(given);
  const needs = resolveNeeds(given);

  const source = locate(new Error());
  const folder = source && isAbsolute(source.file) ? dirname(source.file) : process.cwd();
  const pathOf = (file: string | URL): string => (file instanceof URL ? fileURLToPath(file) : resolve(folder, file));
  const instances = given.map((instance): ListedInstance => {
    const { valuesFiles = [], tags = {} } = instance;
    const id = idOf(instance);
    return { ...instance, id, tags, valuesFiles: valuesFiles.map(pathOf), needs: needs.get(id) ?? [] };
  });
  const project: Project = { instances, policies: definition.policies ?? [], source };
  return Object.defineProperty(project, BRAND, { value: true });
}

/**
 * The default export of `file` as a project, or a refusal that names the file.
 *
 * @example
 * ```ts
 * import { loadModule } from '@trivet/compiler';
 * import { exportedProject } from '@trivet/project';
 *
 * const project = exportedProject((await loadModule('trivet.config.ts')).default, 'trivet.config.ts');
 * ```
 */
export function exportedProject(exported: unknown, file: string): Project {
  if (typeof exported === 'object' && exported !== null && BRAND in exported) return exported as object as Project;
  const problem = `The default export of ${file} is not a project.`;
  throw new TrivetError('invalid-project', problem, {
    fix: 'Write export default defineProject(…).',
    source: undefined,
  });
}
