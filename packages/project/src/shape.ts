// The checks of `defineProject`, for what types cannot stop: the command line runs a project without checking its types.
import { TrivetError } from '@trivet/core';
import { isPlainObject, suggest } from '@trivet/core/data';
import { isComposition } from '@trivet/core/tracing';
import type { ProjectInstance } from './project.js';

export const invalidProject = (problem: string, fix: string): TrivetError =>
  new TrivetError('invalid-project', problem, { fix });

type Test = (value: unknown) => boolean;

interface Field {
  readonly expected: string;
  readonly fits: Test;
  readonly isRequired?: true;
}

const isText: Test = (value) => typeof value === 'string' && value !== '';
const isNamed: Test = (value) => isText(value) || (isPlainObject(value) && isText(value.name));
const isFile: Test = (value) => isText(value) || value instanceof URL;
const isFunction: Test = (value) => typeof value === 'function';
const isTag: Test = (value) => value === undefined || typeof value === 'string';
const listOf =
  (fits: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(fits);

const OF_PROJECT: Readonly<Record<string, Field>> = {
  instances: { expected: 'a list of objects', fits: listOf(isPlainObject), isRequired: true },
  policies: { expected: 'a list of functions', fits: listOf(isFunction) },
};

const OF_INSTANCE: Readonly<Record<keyof ProjectInstance, Field>> = {
  composition: { expected: 'what compose(…) returns', fits: isComposition, isRequired: true },
  name: { expected: 'text', fits: isText, isRequired: true },
  namespace: { expected: 'text', fits: isText },
  context: { expected: 'text', fits: isText },
  valuesFiles: { expected: 'a list of paths', fits: listOf(isFile) },
  values: { expected: 'an object', fits: isPlainObject },
  tags: { expected: 'an object of texts', fits: (tags) => isPlainObject(tags) && Object.values(tags).every(isTag) },
  via: { expected: 'a back end or its name', fits: isNamed },
  definitionOptions: { expected: 'an object', fits: isPlainObject },
  needs: { expected: 'a list of instances or their names', fits: listOf(isNamed) },
  createNamespace: { expected: 'true or false', fits: (value) => typeof value === 'boolean' },
};

/** An unknown key is refused, as every known one changes what is deployed, where, or whether it may be. */
function checkFields(subject: string, given: Record<string, unknown>, fields: Readonly<Record<string, Field>>): void {
  const known = Object.keys(fields);
  for (const key of Object.keys(given)) {
    if (known.includes(key)) continue;
    const fix = key === 'spec' ? 'Write values.' : suggest(key, known);
    throw new TrivetError('unknown-option', `${subject} has no "${key}".`, { fix });
  }
  for (const [key, { expected, fits, isRequired }] of Object.entries(fields)) {
    const isFine = given[key] === undefined ? !isRequired : fits(given[key]);
    if (!isFine)
      throw invalidProject(`${subject} needs ${expected} as its ${key}.`, 'Correct the call of defineProject.');
  }
}

export function checkShape(definition: unknown): void {
  if (!isPlainObject(definition)) throw invalidProject('A project must be an object.', 'Write { instances: […] }.');
  checkFields('A project', definition, OF_PROJECT);
  for (const [index, instance] of (definition.instances as Record<string, unknown>[]).entries()) {
    const name = isText(instance.name) ? ` ("${instance.name}")` : '';
    checkFields(`instances[${index}]${name}`, instance, OF_INSTANCE);
  }
}
