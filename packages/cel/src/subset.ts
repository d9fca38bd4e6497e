import type { ASTNode } from '@marcbachmann/cel-js';
import { TrivetError } from '@trivet/core';

export function unsupported(what: string, fix = 'Use derive(inputs, fn), or deploy with kro.'): never {
  throw new TrivetError('unsupported', `cel: ${what} works only on kro.`, { fix, source: undefined });
}

/** The methods in the subset, by name and number of arguments, each with the guard for its receiver. */
const METHODS = new Map([
  ...['contains/1', 'startsWith/1', 'endsWith/1', 'size/0', 'join/0', 'join/1'].map((name) => [name, ''] as const),
  ...['lowerAscii/0', 'upperAscii/0', 'trim/0', 'split/1'].map((name) => [name, 'ascii'] as const),
  ...['all/2', 'exists/2', 'exists_one/2', 'filter/2', 'map/2'].map((name) => [name, 'listed'] as const),
]);

/** Whether a node is an int on kro too, where a whole number from a field of type `number` is a double. */
function isInt(node: ASTNode): boolean {
  if (node.op === 'value') return typeof node.args === 'bigint';
  if (node.op === '-_') return isInt(node.args);
  if (node.op === 'call' || node.op === 'rcall') return node.args[0] === 'size' || node.args[0] === 'int';
  const isArithmetic = node.op === '+' || node.op === '-' || node.op === '*' || node.op === '/' || node.op === '%';
  return isArithmetic && node.args.some(isInt);
}

function literal(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint' || typeof value === 'boolean' || value === null) return String(value);
  if (typeof value === 'number') return unsupported('a double literal');
  return unsupported(value instanceof Uint8Array ? 'a bytes literal' : 'a uint literal');
}

/**
 * Prints an expression again, refusing by name what is outside the subset that is tested against Kubernetes' own CEL.
 * Where that depends on a value, the value is wrapped in one of the guards that the evaluator defines.
 */
export function guarded(node: ASTNode, variables: ReadonlySet<string>): string {
  const print = (inner: ASTNode): string => guarded(inner, variables);
  switch (node.op) {
    case 'value':
      return literal(node.args);
    case 'id':
      return variables.has(node.args) ? node.args : unsupported(`the name "${node.args}"`, 'Put the value in as ${…}.');
    case '.':
      return `${print(node.args[0])}.${node.args[1]}`;
    case '[]':
      return `${print(node.args[0])}[${print(node.args[1])}]`;
    case '.?':
    case '[?]':
      return unsupported(`the operator ${node.op}`, 'Use has(…), or put in orElse(value, fallback).');
    case 'list':
      return `[${node.args.map(print)}]`;
    case 'map': {
      const keys = node.args.map(([key]) =>
        key.op === 'value' && typeof key.args === 'string' ? key.args : unsupported('a computed key'),
      );
      if (new Set(keys).size < keys.length) unsupported('a repeated key');
      return `{${node.args.map((entry) => entry.map(print).join(': '))}}`;
    }
    case '?:':
      return `(${print(node.args[0])} ? ${print(node.args[1])} : ${print(node.args[2])})`;
    case '!_':
    case '-_':
      return `(${node.op[0]}${print(node.args)})`;
    case 'call': {
      const [name, [argument, ...more]] = node.args;
      if (!argument || more.length > 0 || !['has', 'size', 'int', 'string'].includes(name)) unsupported(`${name}(…)`);
      if (name === 'int') return `int(decimal(${print(argument)}))`;
      if (name === 'string' && !isInt(argument)) return `string(printable(${print(argument)}))`;
      return `${name}(${print(argument)})`;
    }
    case 'rcall': {
      const [name, receiver, args] = node.args;
      const guard = METHODS.get(`${name}/${args.length}`) ?? unsupported(`.${name}(…) with ${args.length} arguments`);
      const [first] = args;
      const inner = guard === 'listed' && first?.op === 'id' ? new Set(variables).add(first.args) : variables;
      return `${guard}(${print(receiver)}).${name}(${args.map((each) => guarded(each, inner))})`;
    }
    case '<':
    case '<=':
    case '>':
    case '>=':
      return `(ascii(${print(node.args[0])}) ${node.op} ascii(${print(node.args[1])}))`;
    default:
      if (node.op === '/' && !isInt(node)) unsupported('dividing two values of unknown type', 'Write int(a) / b.');
      return `(${print(node.args[0])} ${node.op} ${print(node.args[1])})`;
  }
}
