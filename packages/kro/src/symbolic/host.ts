import { $trivet, refusingHost } from '@trivet/compiler/runtime';
import type { JsonSchema } from '@trivet/core';
import type { SelfExprs } from '@trivet/core/tracing';
import { ABSENT, type Call, type Expr, exprOf, find, isSpread, pending, toExpr } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { argsOf, isNullishLiteral, isSymbolic, rewritten, stringOf } from '../expr/operations.js';
import { callBuiltin } from '../models/builtins.js';
import { assign, objectFrom } from '../models/changes.js';
import { readContent, readMember } from '../models/fields.js';
import { callMethod } from '../models/methods.js';
import { operate } from '../models/operators.js';
import { contentAt, newList } from '../values/contents.js';
import { withOpenMaps } from '../values/draft.js';
import { editable, opaque } from '../values/materialise.js';
import { hasKnownItems, segmentsOf, segmentsOfItems } from '../values/segments.js';
import { take } from '../values/snapshot.js';
import { argument } from './argument.js';
import { guardOf, type Traced } from './declarations.js';
import { Explorer } from './explorer.js';
import { isLive, Machine, unsupported } from './machine.js';
import { SymbolicMerger } from './merger.js';
import { compile, derived, withReadyWhen } from './pure.js';
import { settleItems } from './settle.js';
import { SymbolicTracer, type TracerHost } from './tracer.js';

/** They are computed once their arguments are known, on every back end. */
const WAITS = new Set(['JSON.stringify', 'hash']);

const isFieldOf = (expr: Expr, object: Expr | undefined): boolean =>
  expr === object || (expr.kind === 'member' && isFieldOf(expr.object, object));

/** Whether anything in `value` is known only to a cluster, and has not been waited for. */
function holdsLive(value: unknown): boolean {
  const expr = opaque(value);
  if (!expr) return Object(value) === value && Object.values(value as object).some(holdsLive);
  const waiting = rewritten(toExpr(value), (node) => (argsOf(node, 'known') ? ABSENT : undefined));
  return find(waiting, (node) => !isSymbolic(node)) !== undefined;
}

/** The host of a symbolic trace. It hands each request of lifted code or of core to the model for it. */
export class SymbolicHost implements TracerHost {
  readonly tracer: SymbolicTracer;
  readonly explorer: Explorer;
  private readonly machine: Machine;

  constructor(self: SelfExprs, facts: Facts, joinsStatements: boolean) {
    this.tracer = new SymbolicTracer(self, this);
    const finish = (declaration: Traced): Traced => withReadyWhen(this.explorer, declaration);
    this.explorer = new Explorer(this.tracer, facts, finish, joinsStatements);
    this.machine = new Machine(this.explorer);
    this.tracer.run.merger = new SymbolicMerger(this.machine);
  }

  isSymbolic(value: unknown): boolean {
    const expr = opaque(value);
    return expr !== undefined && isSymbolic(expr);
  }

  decide(test: Expr): boolean {
    return this.explorer.decide(test);
  }

  test(value: unknown): boolean {
    return this.decide(this.machine.condition(value));
  }

  choose(test: unknown, yes: () => unknown, no: () => unknown): unknown {
    return this.machine.choose(test, yes, no);
  }

  operate(operator: string, operands: readonly unknown[]): unknown {
    return operate(this.machine, operator, operands);
  }

  chain(value: unknown, rest: (value: unknown) => unknown): unknown {
    if (isLive(value)) return rest(value);
    const present = (): unknown => rest(this.machine.current(value));
    const result = this.choose(this.operate('??', [value]), () => undefined, present);
    // A field of something absent is absent anyway.
    const expr = exprOf(result);
    const isField = expr?.kind === 'conditional' && isNullishLiteral(expr.yes) && isFieldOf(expr.no, exprOf(value));
    return isField ? pending(expr.no) : result;
  }

  read(object: Expr, key: string | number, result: Expr): unknown {
    const content = contentAt(object);
    return content ? readContent(this.machine, content, key) : readMember(this.machine, object, key, result);
  }

  method(receiver: unknown, key: unknown, args: readonly unknown[]): unknown {
    return callMethod(this.machine, receiver, key, args);
  }

  builtin(name: string, fn: (...args: never[]) => unknown, receiver: unknown, args: readonly unknown[]): unknown {
    const position = name === 'hash' ? 1 : 0;
    const isWaiting = WAITS.has(name) && holdsLive(args[position]);
    if (!isWaiting) return callBuiltin({ machine: this.machine, name, fn, receiver, args });
    const run = ([value]: unknown[]): unknown => this.builtin(name, fn, receiver, args.with(position, value));
    return `${pending(derived(this.explorer, [toExpr(args[position])], run))}`;
  }

  /** A loop that awaits or yields cannot run for an item that stands for all. */
  iterate(list: unknown): Iterable<unknown> {
    if (isLive(list)) refusingHost.iterate(list);
    const segments = segmentsOf(list, this.machine.facts);
    if (segments && hasKnownItems(segments)) return settleItems(this.machine, segments);
    return unsupported(
      'A loop over a list from the spec that yields or awaits',
      'Return a list instead: `items.map((item) => item)`.',
    );
  }

  array(items: readonly unknown[]): unknown {
    if (items.some((item) => isSpread(item) && isLive(item))) refusingHost.array(items);
    return newList(segmentsOfItems(items, this.machine.facts));
  }

  object(parts: readonly unknown[]): unknown {
    return objectFrom(this.machine, parts);
  }

  assign(target: object, key: unknown, value: unknown): void {
    assign(this.machine, target, key, value);
  }

  gather(): boolean {
    return false;
  }

  willChange(): void {}

  text(expr: Expr): Expr {
    const content = contentAt(expr);
    if (!content) return isSymbolic(expr) ? stringOf(expr) : expr;
    const textOf = (value: unknown): string => `${$trivet.text(value)}`;
    const text =
      content.kind === 'choice'
        ? this.machine.split(content, textOf)
        : this.method(newList(content.segments), 'toString', []);
    return stringOf(toExpr(text));
  }

  loop(list: Expr, fn: (item: Expr) => unknown): Expr {
    const { variable, list: items, value } = this.machine.loops.over(list, (item) => fn(take(item)));
    return { kind: 'collect', variable, list: items, value };
  }

  editable(expr: Expr): unknown {
    return editable(expr, this.machine.facts);
  }

  draft(template: Expr): unknown {
    return this.editable(withOpenMaps(template, this.explorer.facts));
  }

  existing(handles: readonly unknown[]): unknown[] {
    const { declarations, frames } = this.tracer;
    const whenOf = (handle: unknown): Expr =>
      guardOf(declarations.get(Reflect.get(toExpr(handle), 'source')) as Traced, frames.length);
    return newList(handles.map((item) => ({ item, when: whenOf(item) })));
  }

  derive(input: Expr, fn: (input: never) => unknown): Expr {
    return compile(this.explorer, fn, [input]);
  }

  compileCall({ fn, args }: Call): Expr {
    return compile(this.explorer, fn, args);
  }

  argument(value: Expr, schema: JsonSchema | undefined): Expr {
    return argument(value, schema, this.explorer.facts);
  }
}
