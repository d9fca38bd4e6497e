// Prints a readiness rule as a health script for Argo CD, which has Lua 5.1 and calls the object `obj`.
import type { Path } from '@trivet/core';
import { ITEM, type Operand, type Test } from '@trivet/core/readiness';
import type { HealthCheck } from './health.js';

/** Each is written into a script only if that calls it. One may call those above it. */
const FUNCTIONS = {
  get: `local function get(value, path, fallback)
  for _, key in ipairs(path) do
    if type(value) ~= "table" then return fallback end
    value = value[key]
  end
  if value == nil then return fallback end
  return value
end`,
  some: `local function some(list, test)
  if type(list) ~= "table" then return false end
  for _, item in ipairs(list) do
    if test(item) then return true end
  end
  return false
end`,
  among: `local function among(value, list)
  return some(list, function(item) return item == value end)
end`,
  atLeast: `local function atLeast(left, right)
  left, right = tonumber(left), tonumber(right)
  return left ~= nil and right ~= nil and left >= right
end`,
  contains: `local function contains(text, words)
  return some(words, function(word) return string.find(text, word, 1, true) ~= nil end)
end`,
};

/** What the conditions that are not true say. */
const MESSAGE = `local messages = {}
some(get(obj, {"status", "conditions"}), function(condition)
  local message = get(condition, {"message"}, "")
  if get(condition, {"status"}) ~= "True" and message ~= "" then table.insert(messages, tostring(message)) end
end)
local message = table.concat(messages, "; ")`;

/** The table's texts are plain ASCII, which JSON and Lua quote alike. */
const quote = JSON.stringify;

const listOf = (values: readonly unknown[]): string => `{${values.map((value) => quote(value)).join(', ')}}`;

function read(path: Path, ...fallback: string[]): string {
  const isOfItem = path[0] === ITEM;
  // Lua counts from one.
  const keys = path.slice(isOfItem ? 1 : 0).map((key) => (typeof key === 'number' ? key + 1 : key));
  return `get(${[isOfItem ? 'item' : 'obj', listOf(keys), ...fallback].join(', ')})`;
}

function operand(given: Operand): string {
  if (typeof given !== 'object') return quote(given);
  if ('number' in given) return operand(given.number);
  if ('sum' in given) return `(${given.sum.map(operand).join(' + ')})`;
  if ('text' in given) return given.text.map((part) => `tostring(${operand(part)})`).join(' .. ');
  return read(given.path, quote(given.or));
}

function print(test: Test): string {
  switch (test.is) {
    case 'equal':
      return `${operand(test.left)} == ${operand(test.right)}`;
    case 'atLeast':
      return `atLeast(${operand(test.left)}, ${operand(test.right)})`;
    case 'among':
      return `among(${operand(test.value)}, ${listOf(test.values)})`;
    case 'present':
      return `${read(test.path)} ~= nil`;
    case 'some':
      return `some(${read(test.path)}, function(item) return ${print(test.test)} end)`;
    case 'someField': {
      const body = `local item = get(obj, {"status", key}); return item ~= nil and ${print(test.test)}`;
      return `some(${listOf(test.keys)}, function(key) ${body} end)`;
    }
    case 'word':
    case 'containing': {
      const words = listOf(test.words.map((word) => word.toLowerCase()));
      return `${test.is === 'word' ? 'among' : 'contains'}(string.lower(tostring(${operand(test.text)})), ${words})`;
    }
    case 'alike':
      return `(${print(test.left)}) == (${print(test.right)})`;
    case 'all':
      return `(${test.tests.map(print).join(' and ') || 'true'})`;
    case 'any':
      return `(${test.tests.map(print).join(' or ') || 'false'})`;
    case 'not':
      return `not (${print(test.test)})`;
  }
}

/** Argo CD gives a script the string library only if its settings say so. */
export const needsOpenLibraries = (script: string): boolean => script.includes('string.');

export function luaHealthCheck({ requirements, failures }: HealthCheck): string {
  const body = [
    `local ready = ${requirements.map(print).join('\n  and ')}`,
    'if ready then return { status = "Healthy" } end',
    '',
    MESSAGE,
    ...failures.map((test) => `if ${print(test)} then\n  return { status = "Degraded", message = message }\nend`),
    'return { status = "Progressing", message = message }',
  ].join('\n');
  const called = Object.entries(FUNCTIONS).filter(([name]) => body.includes(`${name}(`));
  return `${[...called.map(([, code]) => code), body].join('\n\n')}\n`;
}
