// The casts only quiet the type checker: each operator keeps JavaScript's meaning for operands of any type.
type Operator = (a: never, b: never) => unknown;

export const BINARY: Readonly<Record<string, Operator>> = {
  '+': (a: number, b: number) => a + b,
  '-': (a: number, b: number) => a - b,
  '*': (a: number, b: number) => a * b,
  '/': (a: number, b: number) => a / b,
  '%': (a: number, b: number) => a % b,
  '**': (a: number, b: number) => a ** b,
  '&': (a: number, b: number) => a & b,
  '|': (a: number, b: number) => a | b,
  '^': (a: number, b: number) => a ^ b,
  '<<': (a: number, b: number) => a << b,
  '>>': (a: number, b: number) => a >> b,
  '>>>': (a: number, b: number) => a >>> b,
  '<': (a: number, b: number) => a < b,
  '<=': (a: number, b: number) => a <= b,
  '>': (a: number, b: number) => a > b,
  '>=': (a: number, b: number) => a >= b,
  '===': (a, b) => a === b,
  '!==': (a, b) => a !== b,
  // biome-ignore lint/suspicious/noDoubleEquals: this is the definition of the operator
  '==': (a, b) => a == b,
  // biome-ignore lint/suspicious/noDoubleEquals: likewise
  '!=': (a, b) => a != b,
  in: (a: string, b: object) => a in b,
  instanceof: (a: unknown, b: typeof Object) => a instanceof b,
};

export const UNARY: Readonly<Record<string, Operator>> = {
  '!': (a) => !a,
  '-': (a: number) => -a,
  '+': (a: number) => +a,
  '~': (a: number) => ~a,
  typeof: (a) => typeof a,
};
