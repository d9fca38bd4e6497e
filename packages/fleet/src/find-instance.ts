// Finds the custom resource that a person means by a name.
import type { ApiResource, Client, KubeObject } from '@trivet/client';
import { TrivetError } from '@trivet/core';
import type { Backend } from '@trivet/core/backend';
import { groupKind, groupOf, isBuiltIn } from '@trivet/core/kubernetes';
import { definedBy } from '@trivet/direct/reading';
import { unlessForbidden } from './live.js';

function theOnly(found: readonly (KubeObject | undefined)[], name: string): KubeObject | undefined {
  const objects = found.filter((object) => object !== undefined);
  if (objects.length < 2) return objects[0];
  const choices = objects.map((object) => `${groupKind(object).toLowerCase()}/${name}`);
  const fix = `Say which: ${choices.join(' or ')}.`;
  throw new TrivetError('ambiguous', `Several custom resources are called "${name}".`, { fix, source: undefined });
}

/** As kubectl takes it: the kind or its plural, in any case, with or without the group. */
function isCalled({ apiVersion, kind, plural }: ApiResource, word: string): boolean {
  const names = [kind.toLowerCase(), plural];
  return names.some((name) => word === name || word === `${name}.${groupOf(apiVersion)}`);
}

/** Takes `KIND/NAME`. */
export async function findByKind(client: Client, given: string, namespace: string): Promise<KubeObject> {
  const word = given.slice(0, given.indexOf('/')).toLowerCase();
  const name = given.slice(word.length + 1);
  const group = word.includes('.') ? word.slice(word.indexOf('.') + 1) : undefined;
  const custom = (await client.resources(group)).filter(({ apiVersion }) => !isBuiltIn(apiVersion));
  const types = custom.filter((type) => isCalled(type, word));
  const found = await Promise.all(types.map((type) => client.get({ ...type, name, namespace })));
  const instance = theOnly(found, name);
  if (instance) return instance;

  const [type] = types;
  const problem = type
    ? `There is no ${type.kind} "${name}"${type.namespaced ? ` in the namespace ${namespace}` : ''}.`
    : `The cluster has no custom kind "${word}".`;
  throw new TrivetError('not-found', problem, {
    fix: 'Check the kind, the name and the namespace.',
    source: undefined,
  });
}

/** The kinds that a back end's controller serves. A user who may not list its definitions must name the kind. */
async function kindsOf(client: Client, { controller }: Backend): Promise<ApiResource[]> {
  if (!controller || !(await client.resource(controller.type))) return [];
  const definitions = await client.list(controller.type).catch(unlessForbidden);
  const defined = (definitions?.items ?? []).map(definedBy);
  const groups = new Set(defined.map(({ group }) => group));
  const served = (await Promise.all([...groups].map((group) => client.resources(group)))).flat();
  return served.filter((type) => defined.some(({ group, kind }) => groupKind(type) === `${kind}.${group}`));
}

/** Looks among all kinds that the controllers of these back ends serve. */
export async function findByName(
  client: Client,
  backends: readonly Backend[],
  name: string,
  namespace: string,
): Promise<KubeObject | undefined> {
  const types = (await Promise.all(backends.map((backend) => kindsOf(client, backend)))).flat();
  const found = await Promise.all(types.map((type) => client.get({ ...type, name, namespace }).catch(unlessForbidden)));
  return theOnly(found, name);
}
