// What a test means. Whatever prints one as CEL or Lua must agree with this.
import { fieldOf, type Path, type Scalar, valueAt } from '@trivet/tracking';
import { ITEM, type Operand, type Test } from './rule.js';

function read(path: Path, object: unknown, item: unknown): unknown {
  let value = path[0] === ITEM ? item : object;
  for (let index = path[0] === ITEM ? 1 : 0; index < path.length; index++)
    value = fieldOf(value, path[index] as string);
  return value;
}

export function operandValue(operand: Operand, object: unknown, item?: unknown): unknown {
  if (typeof operand !== 'object') return operand;
  if ('path' in operand) return read(operand.path, object, item) ?? operand.or;
  if ('number' in operand) return Number(operandValue(operand.number, object, item));
  if ('text' in operand) return operand.text.map((part) => operandValue(part, object, item)).join('');
  return operand.sum.reduce<number>((sum, term) => sum + Number(operandValue(term, object, item)), 0);
}

const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

export function passes(test: Test, object: unknown, item?: unknown): boolean {
  switch (test.is) {
    case 'equal':
      return operandValue(test.left, object, item) === operandValue(test.right, object, item);
    case 'atLeast':
      return Number(operandValue(test.left, object, item)) >= Number(operandValue(test.right, object, item));
    case 'among':
      return test.values.includes(operandValue(test.value, object, item) as Scalar);
    case 'present':
      return (read(test.path, object, item) ?? undefined) !== undefined;
    case 'some': {
      const list = read(test.path, object, item);
      return Array.isArray(list) && list.some((inner) => passes(test.test, object, inner));
    }
    case 'someField':
      return test.keys.some((key) => {
        const value = valueAt(object, ['status', key]);
        return value !== undefined && passes(test.test, object, asText(value));
      });
    case 'word':
    case 'containing': {
      const text = String(operandValue(test.text, object, item)).toLowerCase();
      const words = test.words.map((word) => word.toLowerCase());
      return test.is === 'word' ? words.includes(text) : words.some((word) => text.includes(word));
    }
    case 'alike':
      return passes(test.left, object, item) === passes(test.right, object, item);
    case 'all':
      return test.tests.every((inner) => passes(inner, object, item));
    case 'any':
      return test.tests.some((inner) => passes(inner, object, item));
    case 'not':
      return !passes(test.test, object, item);
  }
}
