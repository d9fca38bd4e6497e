// What the models of operators and built-ins are written with.
import { refusingHost } from '@trivet/compiler/runtime';
import { type Expr, find, isHandle, isSpread, literal, refuse, toExpr } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { conditionChoice } from '../expr/merge.js';
import { compact } from '../expr/naming.js';
import { bool, isConstantChoice, isSymbolic, isWhollySymbolic, LIVE, op, opHere } from '../expr/operations.js';
import { typeOf, type ValueType } from '../expr/value-type.js';
import { type Choice, contentOf, hasIdentity } from '../values/contents.js';
import { choiceOf, computed, current, opaque } from '../values/materialise.js';
import type { Explorer } from './explorer.js';
import { Loops } from './loops.js';

export const SEE_THE_MANUAL =
  'See docs/typescript.md for what compiles. A spec field can carry a value that is computed beforehand.';

export const unsupported = (what: string, fix = SEE_THE_MANUAL): never =>
  refuse('untraceable', `${what} has no equal in kro's CEL.`, fix);

/** Whether only a cluster knows `value`, so that it is Pending on every back end. */
export function isLive(value: unknown): boolean {
  const expr = opaque(isSpread(value) ? value.spread : value);
  return expr !== undefined && !isSymbolic(expr);
}

/** Where such a value lacks a field, kro waits for it. */
const isFromCluster = (node: Expr): boolean => node.kind === 'read' || (node.kind === 'variable' && node.name === LIVE);

export class Machine {
  readonly loops: Loops;

  constructor(readonly explorer: Explorer) {
    this.loops = new Loops(explorer);
  }

  get facts(): Facts {
    return this.explorer.facts;
  }

  /** `value` as far as this path knows it. */
  current(value: unknown): unknown {
    return current(value, this.facts);
  }

  /** The value for an expression that has just been computed. */
  result(expr: Expr): unknown {
    return computed(expr, this.facts);
  }

  /** The same for a condition, which is plain if this path knows the answer. */
  answer(test: Expr): unknown {
    // Of a condition only the truth counts: it may be any value, such as the text in `host ? { host } : {}`.
    const { type, isPresent } = typeOf(test, this.facts);
    return this.facts.truth(test) ?? this.result(type === 'boolean' && isPresent ? test : op('Boolean', test));
  }

  /** The expression for an operand, which is only looked at. */
  operand(value: unknown): Expr {
    const expr = toExpr(this.current(value));
    return expr.kind === 'group' ? expr.value : expr;
  }

  typeOf(value: unknown): ValueType {
    const content = contentOf(value);
    if (content?.kind === 'list') return { type: 'list', isPresent: true };
    const expr = content ? undefined : opaque(value);
    return expr ? typeOf(expr, this.facts) : { type: undefined, isPresent: false };
  }

  /** Calls `use` with each side of a choice, as the user's code would see it on another back end. */
  split({ test, yes, no }: Choice, use: (side: unknown) => unknown): unknown {
    return this.explorer.choose(
      test,
      () => use(yes),
      () => use(no),
    );
  }

  /** The choice that `value` is, if an operation cannot take it as one expression: a side is live, or has an identity. */
  hardChoice(value: unknown): Choice | undefined {
    const expr = opaque(value);
    const isHard = contentOf(value) !== undefined || (expr !== undefined && !isWhollySymbolic(expr));
    return isHard ? choiceOf(value, this.facts) : undefined;
  }

  /** A condition for the truth of `value`. */
  condition(given: unknown, facts: Facts = this.facts): Expr {
    const value = current(given, facts);
    const expr = opaque(value);
    if (!expr) return bool(value);
    const choice = this.hardChoice(value) ?? (isConstantChoice(expr) ? choiceOf(value, facts) : undefined);
    if (choice) {
      const yes = this.condition(choice.yes, facts.given(choice.test));
      const no = this.condition(choice.no, facts.given(choice.test, false));
      return compact(conditionChoice(facts, choice.test, yes, no), facts);
    }
    const known = hasIdentity(value) || isHandle(expr) ? true : facts.truth(expr);
    if (known !== undefined) return bool(known);
    return isSymbolic(expr) ? expr : bool(refusingHost.test(value));
  }

  /** `test ? yes() : no()`, for any value as the test. */
  choose(test: unknown, yes: () => unknown, no?: () => unknown): unknown {
    return this.explorer.choose(this.condition(test), yes, no);
  }

  /**
   * `object`, of which the field `key` is about to be read. JavaScript throws if it is absent.
   * Where that may be caught, the path forks. An item that a list lacks makes kro fail. An optional field of the spec is
   * a fault in the code, which the check on sample specs shows.
   */
  dereferenced(object: Expr, key: unknown): Expr {
    const { explorer, facts } = this;
    const isMissing = op('nullish', object);
    if (!isSymbolic(object) || facts.truth(isMissing) === false) return object;
    const message = `Cannot read properties of undefined (reading '${String(key)}')`;
    if (explorer.tries > 0 && explorer.decide(isMissing)) throw new TypeError(message);
    if (explorer.tries > 0 || find(object, isFromCluster)) return object;
    const isNamedField = object.kind === 'member' && typeof object.key === 'string';
    if (!isNamedField) return opHere('present', object, literal(message));
    explorer.branches.push([...explorer.conditions, isMissing]);
    return object;
  }

  /** Refuses a call that throws for some values, where that error may be caught. */
  checkUncaught(what: string): void {
    if (this.explorer.tries === 0) return;
    refuse('untraceable', `${what} throws for some values, and kro cannot catch that.`, 'Take it out of the try.');
  }
}
