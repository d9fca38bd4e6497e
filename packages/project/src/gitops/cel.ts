// Prints a readiness test as CEL for Flux, where each top-level field of the object is a variable.
import type { Path } from '@trivet/core';
import { ITEM, type Operand, type Test } from '@trivet/core/readiness';
import type { HealthCheck } from './health.js';

/** What `ITEM` stands for, and how many loops are around. */
interface Place {
  readonly item: string;
  readonly depth: number;
}

const quote = JSON.stringify;

/** An optional value, such as `status.?loadBalancer.?ingress[?0]`. */
function optionalAt([first, ...rest]: Path, { item }: Place): string {
  const root = first === ITEM ? item : String(first);
  const steps = rest.map((key) => (/^[a-z]\w*$/i.test(String(key)) ? `.?${key}` : `[?${quote(key)}]`));
  return steps.length === 0 ? `optional.of(${root})` : root + steps.join('');
}

function operand(given: Operand, place: Place): string {
  if (typeof given !== 'object') return quote(given);
  if ('number' in given) return `int(${operand(given.number, place)})`;
  if ('sum' in given) return `(${given.sum.map((term) => operand(term, place)).join(' + ')})`;
  if ('text' in given) return `(${given.text.map((part) => text(part, place)).join(' + ')})`;
  const isItem = given.path.length === 1 && given.path[0] === ITEM;
  return isItem ? place.item : `${optionalAt(given.path, place)}.orValue(${quote(given.or)})`;
}

const text = (given: Operand, place: Place): string =>
  typeof given === 'string' ? quote(given) : `string(${operand(given, place)})`;

function joined(parts: readonly string[], operator: '&&' | '||'): string {
  if (parts.length === 0) return String(operator === '&&');
  return parts.length === 1 ? parts.join('') : `(${parts.join(` ${operator} `)})`;
}

/** A field that holds a map or a list has no text in CEL, and is no word either. */
const textOfField = (field: string): string => `(type(${field}) in [string, bool, int] ? string(${field}) : "")`;

function print(test: Test, place: Place): string {
  const variable = `x${place.depth || ''}`;
  const inLoop = (item: string): Place => ({ item, depth: place.depth + 1 });
  switch (test.is) {
    case 'equal':
      return `${operand(test.left, place)} == ${operand(test.right, place)}`;
    case 'atLeast':
      return `${operand(test.left, place)} >= ${operand(test.right, place)}`;
    case 'among':
      return `${operand(test.value, place)} in [${test.values.map((value) => quote(value)).join(', ')}]`;
    case 'present':
      return `${optionalAt(test.path, place)}.hasValue()`;
    case 'some':
      return `${optionalAt(test.path, place)}.orValue([]).exists(${variable}, ${print(test.test, inLoop(variable))})`;
    case 'someField': {
      const passes = print(test.test, inLoop(textOfField(`status[${variable}]`)));
      return `${quote(test.keys)}.exists(${variable}, ${variable} in status && ${passes})`;
    }
    case 'word':
      return `${text(test.text, place)}.lowerAscii().matches(${quote(`^(${test.words.join('|').toLowerCase()})$`)})`;
    case 'containing':
      return `${text(test.text, place)}.lowerAscii().matches(${quote(test.words.join('|').toLowerCase())})`;
    case 'alike':
      return `(${print(test.left, place)}) == (${print(test.right, place)})`;
    case 'all':
    case 'any': {
      const parts = test.tests.map((each) => print(each, place));
      return joined(parts, test.is === 'all' ? '&&' : '||');
    }
    case 'not':
      return `!(${print(test.test, place)})`;
  }
}

const toCel = (test: Test): string => print(test, { item: '', depth: 0 });

/** An entry of a Kustomization's `healthCheckExprs`. Flux asks `failed` first, so that must be false of a ready object. */
export function celHealthCheck({ apiVersion, kind, requirements, failures }: HealthCheck): object {
  const current = requirements.map(toCel).join(' &&\n');
  const failed = `${toCel({ is: 'any', tests: failures })} &&\n!(${current})`;
  return { apiVersion, kind, current, ...(failures.length > 0 && { failed }) };
}
