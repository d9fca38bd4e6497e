import { binary, type Cel, constant, dyn, fn, method, ternary } from './syntax.js';
import { DOUBLE, INT, STRING, type Type, UNKNOWN } from './types.js';

/**
 * An error that kro shows on the instance, with `message` in it. CEL cannot throw, but `url` repeats the text that it
 * cannot parse, and no URL starts with a space. The result has the static type `type`, since a status takes its own from that.
 */
export function failure(message: string, type: Type): Cel {
  const text = method(fn('url', UNKNOWN, constant(` ${message}`)), 'getHost', STRING);
  switch (type.kind) {
    case 'string':
      return text;
    case 'bool':
      return binary(text, '==', constant(''));
    case 'int':
      return fn('size', INT, text);
    case 'double':
      return fn('double', DOUBLE, text);
    default:
      return { ...dyn(text), type };
  }
}

/** `value` where CEL gives what JavaScript gives, and a failure for all other values. */
export const only = (passes: Cel, value: Cel, message: string): Cel => ({
  ...ternary(passes, value, failure(message, value.type), value.type),
  has: value.has,
});
