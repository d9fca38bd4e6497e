import { isPlainObject, TrivetError } from '@trivet/tracking';
import { type KindRules, kindRulesProblem } from './readiness/kind-rules.js';
import { type FormerFields, specSchemaOf } from './schema/former-fields.js';
import type { Schema } from './schema/standard.js';
import { suggest } from './suggest.js';
import { warn } from './warn.js';

export type Scope = 'Namespaced' | 'Cluster';

/** A column of `kubectl get`, on the back ends that define a kind. */
export interface PrinterColumn {
  readonly name: string;
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'date';
  /** Such as `.status.url`. */
  readonly jsonPath: string;
  readonly description?: string;
  readonly priority?: number;
}

/** What `kubectl` calls a kind, as in a CRD. A back end that defines a kind and cannot honour one of these refuses it. */
export interface Names {
  /** By default the kind's regular plural, in lower case. */
  readonly plural?: string;
  readonly shortNames?: readonly string[];
  readonly categories?: readonly string[];
}

export interface Definition<
  Spec extends Schema = Schema,
  Status extends Schema | undefined = Schema | undefined,
  In extends Scope = Scope,
> {
  /** Group and version, such as `example.com/v1alpha1`. */
  readonly apiVersion: string;
  readonly kind: string;
  readonly spec: Spec;
  readonly status?: Status;
  /** `Namespaced` by default. */
  readonly scope?: In;
  readonly names?: Names;
  readonly printerColumns?: readonly PrinterColumn[];
  /**
   * Renamed fields of the spec, as `{ cidr: 'cidrBlock' }`. An instance may go on using the former name, and the body
   * sees its value under the current one.
   */
  readonly formerFields?: FormerFields | undefined;
  /** Earlier versions, such as `v1alpha1`, that are still served, with the same schema. */
  readonly formerVersions?: readonly string[] | undefined;
  /**
   * A rule for every resource of a kind, those of charts and nested compositions included. A key is a kind and its
   * group, such as `Widget.example.com`. A resource's own `readyWhen` comes first.
   */
  readonly readiness?: KindRules;
}

const DEFINITION_KEYS = [
  'apiVersion',
  'kind',
  'spec',
  'status',
  'scope',
  'names',
  'printerColumns',
  'formerFields',
  'formerVersions',
  'readiness',
];
const NAMES_KEYS = ['plural', 'shortNames', 'categories'];

const API_VERSION = /^[a-z0-9-]+(?:\.[a-z0-9-]+)+\/v\d+(?:(?:alpha|beta)\d+)?$/;
const KIND = /^[A-Z][A-Za-z0-9]{0,62}$/;
/** What the API server asks of each of a CRD's names. */
const RESOURCE_NAME = /^[a-z](?:[-a-z0-9]{0,61}[a-z0-9])?$/;

const isSchema = (value: Partial<Schema> | undefined): boolean => value?.['~standard']?.jsonSchema !== undefined;

function namesProblem(names: Names): string | undefined {
  if (!isPlainObject(names)) return 'names must be an object, such as { plural: "webapps" }.';
  const { plural, shortNames = [], categories = [] } = names;
  if (!Array.isArray(shortNames) || !Array.isArray(categories)) {
    return 'names.shortNames and names.categories must be lists.';
  }
  const words: unknown[] = [...shortNames, ...categories];
  if (plural !== undefined) words.push(plural);
  for (const word of words) {
    if (typeof word === 'string' && RESOURCE_NAME.test(word)) continue;
    return `Each of names must be at most 63 lower-case letters, digits and dashes, like "webapps", not ${JSON.stringify(word)}.`;
  }
  return undefined;
}

function formerProblem({ apiVersion, formerFields = {}, formerVersions = [] }: Definition): string | undefined {
  if (!isPlainObject(formerFields)) return "formerFields must be an object, such as { cidr: 'cidrBlock' }.";
  const [group, current] = apiVersion.split('/');
  const isVersion = (version: unknown): boolean => API_VERSION.test(`${group}/${version}`);
  if (!Array.isArray(formerVersions) || !formerVersions.every(isVersion)) {
    return `formerVersions must list versions without their group, such as ["v1alpha1"], not ${JSON.stringify(formerVersions)}.`;
  }
  const isRepeated = new Set([current, ...formerVersions]).size <= formerVersions.length;
  return isRepeated ? `formerVersions must not have ${current}, which is the current one, nor any twice.` : undefined;
}

function problemWith(definition: Definition): string | undefined {
  const { apiVersion, kind, spec, status, scope, names } = definition;
  if (!API_VERSION.test(apiVersion)) {
    return `apiVersion must be a group and a version, such as "example.com/v1alpha1", not ${JSON.stringify(apiVersion)}.`;
  }
  if (!KIND.test(kind)) return `kind must be like "WebApp", not ${JSON.stringify(kind)}.`;
  if (!isSchema(spec) || (status !== undefined && !isSchema(status))) {
    return 'spec and status must be Standard Schemas with JSON Schema output, such as z.object({ … }) of zod 4.2 or later.';
  }
  if (scope !== undefined && scope !== 'Namespaced' && scope !== 'Cluster') {
    return 'scope must be Namespaced or Cluster.';
  }
  const ofNames = names === undefined ? undefined : namesProblem(names);
  return formerProblem(definition) ?? ofNames ?? kindRulesProblem(definition.readiness);
}

function warnOfUnknownKeys(what: string, given: object, known: readonly string[]): void {
  for (const key of Object.keys(given)) {
    if (known.includes(key)) continue;
    const fix = NAMES_KEYS.includes(key) ? `Write names: { ${key}: … }.` : suggest(key, known);
    warn(new TrivetError('unknown-option', `${what} has no "${key}", so it is ignored.`, { fix }));
  }
}

/** Throws for what `compose` cannot take, and warns of what it would ignore. */
export function checkDefinition(given: Definition, body: unknown): void {
  const definition = { ...given };
  const problem = problemWith(definition) ?? (typeof body === 'function' ? undefined : 'The body must be a function.');
  if (problem) throw new TrivetError('invalid-composition', problem, { fix: 'Correct the call of compose.' });
  if (definition.formerFields) specSchemaOf(definition);

  warnOfUnknownKeys('A definition', definition, DEFINITION_KEYS);
  warnOfUnknownKeys('names', definition.names ?? {}, NAMES_KEYS);
}
