import {
  type Call,
  type Collect,
  describe,
  type Expr,
  type Field,
  fieldOf,
  holdsToken,
  isAbsent,
  isPending,
  isPlainObject,
  type Lambda,
  literal,
  type OrElse,
  type Read,
  setField,
  TrivetError,
  within,
} from '@trivet/tracking';
import { asRefusal, synchronously } from '../trace/body.js';
import { announceUserCode } from '../trace/user-code.js';

/** An input is not there yet. */
export const BLOCKED = Symbol('blocked');
/** The source is ready and lacks the field, or is left out. `orElse` turns this into its fallback. */
export const LACKING = Symbol('lacking');

export const isMissing = (value: unknown): value is symbol => typeof value === 'symbol';

export type Bindings = ReadonlyMap<string, unknown>;

/** What an expression needs from around it. */
export interface Context {
  /** A read waits until its source is ready. The status does not. */
  readonly patient: boolean;
  read(read: Read, bindings: Bindings): unknown;
  isReady(source: string, bindings: Bindings): boolean;
  /** Runs `fn`, and forgets what it waited for if it returns `LACKING`. */
  tolerating(fn: () => unknown): unknown;
  /** Told of each computed value. */
  computed(expr: Expr, value: unknown): void;
  /** Told when a function throws. It throws in turn, or returns `BLOCKED`. */
  failed(call: Call, error: TrivetError): typeof BLOCKED;
}

/** The value of a lambda is a function, which cannot be copied and need not be. */
const copyOf = (value: unknown): unknown => (typeof value === 'function' ? value : structuredClone(value));

function checkResult(value: unknown): void {
  if (isPending(value) || holdsToken(value)) {
    const fix = 'Add the value to the inputs: derive([a, b], ([a, b]) => …).';
    throw new TrivetError('pending-escaped', 'A derive function used a Pending that is not one of its inputs.', {
      fix,
      source: undefined,
    });
  }
  if (Array.isArray(value) || isPlainObject(value))
    for (const inner of [...Object.keys(value), ...Object.values(value)]) checkResult(inner);
  else if ((typeof value === 'object' && value !== null) || ['function', 'symbol', 'bigint'].includes(typeof value)) {
    const fix = 'Return strings, numbers, booleans, lists and object literals.';
    throw new TrivetError('invalid-value', 'A derive function returned something that is not plain data.', {
      fix,
      source: undefined,
    });
  }
}

function notText(culprit: Expr, value: unknown): TrivetError {
  const isObject = typeof value === 'object' && value !== null;
  const problem = `${describe(culprit)} is ${isObject ? 'an object or a list' : value}, so it cannot be part of a string.`;
  const fix = isObject ? 'Use one of its fields, or derive(value, JSON.stringify).' : 'Give it a fallback with orElse.';
  return new TrivetError('invalid-value', problem, { fix, source: undefined });
}

/** Evaluates expressions for one set of loop items. Each shared call is made once. */
export class Evaluation {
  private calls: Map<Expr, unknown> | undefined;

  constructor(
    private readonly context: Context,
    readonly bindings: Bindings,
  ) {}

  bind(name: string, value: unknown): Evaluation {
    return new Evaluation(this.context, new Map(this.bindings).set(name, value));
  }

  /** The plain value of `expr`, `BLOCKED` or `LACKING`. */
  of(expr: Expr): unknown {
    switch (expr.kind) {
      case 'literal':
        return expr.value;
      case 'member': {
        const object = this.of(expr.object);
        const value = isMissing(object) ? object : fieldOf(object, expr.key);
        this.context.computed(expr, value);
        return value;
      }
      case 'variable':
        return this.variable(expr.name);
      case 'read':
        return this.context.read(expr, this.bindings);
      case 'template':
        return this.text(expr);
      case 'conditional': {
        const test = this.of(expr.test);
        return isMissing(test) ? test : this.of(test ? expr.yes : expr.no);
      }
      case 'ready':
        return this.allReady(expr.sources);
      case 'excluded':
        return LACKING;
      case 'group':
        return this.of(expr.value);
      case 'array':
        return this.all(expr.items);
      case 'object':
        return this.object(expr.fields);
      case 'orElse':
        return this.orElse(expr);
      case 'collect':
        return this.collect(expr);
      case 'lambda':
        return this.lambda(expr);
      case 'call':
        return this.once(expr);
    }
  }

  list(expr: Expr): unknown[] | symbol {
    const list = this.of(expr);
    if (isMissing(list) || Array.isArray(list)) return list;
    throw new TrivetError('invalid-value', `each needs a list, and got a ${typeof list}.`, {
      fix: 'Pass a list.',
      source: undefined,
    });
  }

  private all(exprs: readonly Expr[]): unknown[] | symbol {
    return together(exprs.map(this.of, this));
  }

  private variable(name: string): unknown {
    const value = this.bindings.get(name);
    if (value !== undefined || this.bindings.has(name)) return value;
    const fix = 'Return it from the callback.';
    throw new TrivetError('pending-escaped', 'The item of an each is used outside it.', { fix, source: undefined });
  }

  private allReady(sources: readonly string[]): boolean {
    return sources.every((source) => this.context.isReady(source, this.bindings));
  }

  private object(fields: readonly Field[]): unknown {
    const parts = this.all(fields.flatMap(([key, value]) => [typeof key === 'string' ? literal(key) : key, value]));
    if (isMissing(parts)) return parts;
    const object = {};
    for (let index = 0; index < parts.length; index += 2) setField(object, String(parts[index]), parts[index + 1]);
    return object;
  }

  private orElse({ value: wanted, fallback }: OrElse): unknown {
    const value = this.context.tolerating(() => this.of(wanted));
    // `orElse(id, undefined)` in the status means "if it is there", so that a list keeps the items that are.
    if (value === BLOCKED && !this.context.patient && isAbsent(fallback)) return undefined;
    return value === LACKING || value === undefined || value === null ? this.of(fallback) : value;
  }

  private collect({ list, variable, value }: Collect): unknown {
    const items = this.list(list);
    return isMissing(items) ? items : together(items.map((item) => this.bind(variable, item).of(value)));
  }

  private lambda({ params, body }: Lambda): (...args: unknown[]) => unknown {
    return (...args) => {
      const value = params.reduce<Evaluation>((inner, name, index) => inner.bind(name, args[index]), this).of(body);
      if (isMissing(value)) throw value;
      return value;
    };
  }

  private once(expr: Call): unknown {
    this.calls ??= new Map();
    if (this.calls.has(expr)) return this.calls.get(expr);
    const value = this.call(expr);
    // A lacking value is evaluated again, since orElse may have made the context forget what it waited for.
    if (value !== LACKING) this.calls.set(expr, value);
    return value;
  }

  private text(expr: Expr & { kind: 'template' }): unknown {
    const parts = this.all(expr.parts);
    if (isMissing(parts)) return parts;
    let text = '';
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index];
      if (typeof part === 'object' || part === undefined || Number.isNaN(part))
        throw notText(expr.parts[index] as Expr, part);
      text += part;
    }
    this.context.computed(expr, text);
    return text;
  }

  private call(expr: Call): unknown {
    const args = this.all(expr.args);
    if (isMissing(args)) return args;
    try {
      const isUsers = expr.operation === undefined;
      // The user's function gets a copy, so that sorting its input changes nothing that others read.
      const inputs = (isUsers ? args.map(copyOf) : args) as never[];
      if (isUsers) announceUserCode();
      const value = within(undefined, () => synchronously('A derive function', expr.site, () => expr.fn(...inputs)));
      if (isUsers) checkResult(value);
      this.context.computed(expr, value);
      return value;
    } catch (cause) {
      return isMissing(cause) ? cause : this.context.failed(expr, asRefusal(cause, expr.name, expr.site));
    }
  }
}

/** `values`, unless one is missing. Blocked outweighs lacking, since a blocked input may yet arrive. */
function together(values: unknown[]): unknown[] | symbol {
  if (values.includes(BLOCKED)) return BLOCKED;
  return values.includes(LACKING) ? LACKING : values;
}
