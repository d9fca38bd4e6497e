import { Environment } from '@marcbachmann/cel-js';
import { TrivetError } from '@trivet/core';
import { isPlainObject } from '@trivet/core/data';
import { guarded, unsupported } from './subset.js';

/** Each says what it objects to in a value, if anything. These are where the library and Kubernetes part ways. */
const GUARDS: Record<string, (value: unknown) => string | false> = {
  ascii: (value) =>
    typeof value === 'string' &&
    /\P{ASCII}/u.test(value) &&
    'ordering, splitting, trimming or changing the case of text that is not ASCII',
  listed: (value) => !Array.isArray(value) && 'a loop over anything but a list',
  decimal: (value) =>
    typeof value === 'string' && !/^-?\d+$/.test(value) && 'int(…) of text that is not a decimal number',
  printable: (value) =>
    typeof value === 'bigint' &&
    (value >= 1e6 || value <= -1e6) &&
    'string(x) of a large number that may be a double (write string(int(x)))',
};

/** CEL's `||` and `&&` swallow errors, so an objection is noted here instead of being thrown. */
let objection: string | undefined;
let environment: Environment | undefined;

function createEnvironment(): Environment {
  const created = new Environment({
    unlistedVariablesAreDyn: true,
    homogeneousAggregateLiterals: false,
    enableOptionalTypes: true,
  });
  for (const [name, objectTo] of Object.entries(GUARDS)) {
    created.registerFunction(`${name}(dyn): dyn`, (value: unknown) => {
      objection ??= objectTo(value) || undefined;
      return value;
    });
  }
  return created;
}

function toCel(value: unknown): unknown {
  if (value === undefined) {
    const fix = 'Give it a fallback with orElse.';
    throw new TrivetError('cel-failed', 'A value in this cel expression is absent.', { fix, source: undefined });
  }
  if (typeof value === 'number')
    return Number.isSafeInteger(value) ? BigInt(value) : unsupported('a number that is not an integer');
  if (Array.isArray(value)) return value.map(toCel);
  if (!isPlainObject(value)) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return new Map(fields.map(([key, field]) => [key, toCel(field)]));
}

function fromCel(value: unknown): unknown {
  if (typeof value === 'bigint')
    return Number.isSafeInteger(Number(value)) ? Number(value) : unsupported('a result beyond 2^53');
  if (Array.isArray(value)) return value.map(fromCel);
  if (typeof value !== 'object' || value === null) return value;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, field]) => [key, fromCel(field)]));
}

/** The value of the expression that has `values` between its `pieces`. They are bound as variables, never pasted in. */
export function evaluate(pieces: readonly string[], ...values: unknown[]): unknown {
  environment ??= createEnvironment();
  const names = values.map((_, index) => `_${index}_`);
  const context = Object.fromEntries(names.map((name, index) => [name, toCel(values[index])]));
  const source = pieces.map((piece, index) => `${piece} ${names[index] ?? ''} `).join('');
  objection = undefined;
  try {
    const result = environment.evaluate(guarded(environment.parse(source).ast, new Set(names)), context);
    if (objection === undefined) return fromCel(result);
  } catch (error) {
    if (!(error instanceof Error && 'summary' in error)) throw error;
    const fix = 'Correct the expression. Test a field that may be missing with has(…).';
    // The library's message may quote a value, so it is thrown as another function's would be, and masked as one.
    if (objection === undefined) throw new Error(`${error.summary}. ${fix}`);
  }
  return unsupported(objection);
}
