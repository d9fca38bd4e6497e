// The casts only quiet the type checker: each operator keeps JavaScript's meaning for operands of any type.
type Operator = (a: never, b: never) => unknown;

const binaryOperators = {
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
  '===': (a: unknown, b: unknown) => a === b,
  '!==': (a: unknown, b: unknown) => a !== b,
  // biome-ignore lint/suspicious/noDoubleEquals: this is the definition of the operator
  '==': (a: unknown, b: unknown) => a == b,
  // biome-ignore lint/suspicious/noDoubleEquals: likewise
  '!=': (a: unknown, b: unknown) => a != b,
  in: (a: string, b: object) => a in b,
  instanceof: (a: unknown, b: typeof Object) => a instanceof b,
};

export type BinaryOperator = keyof typeof binaryOperators;

/** JavaScript's operators as functions, by their spelling. */
export const BINARY: Readonly<Record<string, Operator> & Record<BinaryOperator, Operator>> = binaryOperators;

export const UNARY: Readonly<Record<string, Operator>> = {
  '!': (a) => !a,
  '-': (a: number) => -a,
  '+': (a: number) => +a,
  '~': (a: number) => ~a,
  typeof: (a) => typeof a,
};
