// The methods of text that depends on the spec.
import { $trivet } from '@trivet/compiler/runtime';
import { type Expr, holdsToken, isPending, literal, member, pending, template, toExpr } from '@trivet/tracking';
import { isMethodName } from '../expr/meanings.js';
import { not, op, opHere, SYMBOLIC, stringOf } from '../expr/operations.js';
import { type Machine, unsupported } from '../symbolic/machine.js';
import { hasIdentity } from '../values/contents.js';
import { opaque } from '../values/materialise.js';

const EXPANDED = /\$[$&`'\d<]/;

export const matching = (text: Expr, { source, flags }: RegExp): Expr =>
  flags === '' ? opHere('matches', text, literal(source)) : opHere('matches', text, literal(source), literal(flags));

function replacing(text: Expr, { source, flags }: RegExp, by: unknown): Expr {
  if (typeof by !== 'string' || EXPANDED.test(by) || holdsToken(by)) {
    unsupported('A replacement that is computed or uses groups', "Use constant text: `text.replace(/[^a-z]+/g, '-')`.");
  }
  return opHere('replaceMatches', text, literal(source), literal(flags), literal(by as string));
}

/** Computed text as a replacement. JavaScript would expand `$&` and the like in it, and CEL does not. */
function replacement(by: unknown): Expr {
  const text = toExpr(`${$trivet.text(by)}`);
  return opHere('only', text, not(matching(text, EXPANDED)), literal('A replacement holds $& or the like'));
}

/** A known text with a computed value in the place of each match, as in filling in a form. */
function filledIn(text: string, pattern: string | RegExp, by: unknown, isEach: boolean): Expr {
  const gap = `${pending(replacement(by))}`;
  return toExpr(isEach ? text.replaceAll(pattern, () => gap) : text.replace(pattern, () => gap));
}

const repeated = (text: Expr, times: Expr): Expr =>
  opHere(
    '.join',
    { kind: 'collect', variable: `${SYMBOLIC}repetition`, list: opHere('range', times), value: text },
    literal(''),
  );

function padded(text: Expr, name: string, length: Expr, filler: unknown = ' '): Expr | undefined {
  if (typeof filler !== 'string' || filler.length !== 1) return undefined;
  const padding = stringOf(repeated(literal(filler), opHere('-', length, member(text, 'length'))));
  return template(name === 'padStart' ? [padding, stringOf(text)] : [stringOf(text), padding]);
}

/** `text.name(...args)`, or `undefined` if it has no model. */
export function textMethod(machine: Machine, text: Expr, name: string, args: readonly unknown[]): Expr | undefined {
  const [first, second] = args;
  const operand = (index: number): Expr => machine.operand(args[index]);
  if ((name === 'replace' || name === 'replaceAll') && opaque(second)) {
    const isKnown = text.kind === 'literal' && !opaque(first);
    if (isKnown) return filledIn(String(text.value), first as string, second, name === 'replaceAll');
    if (!(first instanceof RegExp)) return opHere(`.${name}`, text, operand(0), replacement(second));
  }
  if (first instanceof RegExp)
    return name === 'replace' || (name === 'replaceAll' && first.global) ? replacing(text, first, second) : undefined;
  if (args.some((arg) => hasIdentity(arg) && !isPending(arg))) return undefined;
  switch (name) {
    case 'toString':
    case 'valueOf':
      return args.length > 0 ? undefined : name === 'valueOf' ? text : stringOf(text);
    case 'trimStart':
      return replacing(text, /^\s+/, '');
    case 'trimEnd':
      return replacing(text, /\s+$/, '');
    case 'repeat': {
      machine.checkUncaught('repeat');
      const times = operand(0);
      const checked = opHere('only', times, op('>=', times, literal(0)), literal('repeat was given a negative count'));
      return repeated(text, times.kind === 'literal' && Number(times.value) >= 0 ? times : checked);
    }
    case 'padStart':
    case 'padEnd':
      return padded(text, name, operand(0), second);
    case 'split':
      if (typeof second !== 'number' || second < 0) break;
      return opHere('.slice', opHere('.split', text, operand(0)), literal(0), literal(second));
  }
  return isMethodName(name) ? opHere(`.${name}`, text, ...args.map((_, index) => operand(index))) : undefined;
}
