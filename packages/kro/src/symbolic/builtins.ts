import { type Expr, isSpread, list, literal, pending, toExpr } from '@trivet/tracking';
import type { Control } from './control.js';
import { joinItems, listing, stringOf, unsupported } from './methods.js';
import { base64Of, opHere } from './operations.js';

type Fn = (...args: never[]) => unknown;

const AS_THEY_ARE = [
  ...(['Math.floor', 'Math.ceil', 'Math.round', 'Math.trunc', 'Math.abs'] as const),
  ...(['Array.isArray', 'Object.fromEntries', 'Number'] as const),
];

/** A list literal with spreads, as the concatenation of its runs. */
export function concatenation(items: readonly unknown[], take: (value: unknown) => Expr): Expr {
  const runs: Expr[] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (isSpread(item)) runs.push(opHere('spread', take(item.spread)));
    else if (last?.kind === 'array') runs[runs.length - 1] = list([...last.items, take(item)]);
    else runs.push(list([take(item)]));
  }
  return runs.length === 1 && runs[0]?.kind === 'array' ? runs[0] : opHere('concat', ...runs);
}

/** What `Buffer.from` returns for symbolic text. It can only be turned into text again. */
function buffer(source: Expr, from: unknown = 'utf8'): object {
  const isText = (encoding: unknown): boolean => encoding === 'utf8' || encoding === 'utf-8';
  return Object.create({
    toString(to: unknown = 'utf8'): unknown {
      if (isText(from) && to === 'base64') return pending(base64Of(source));
      return from === 'base64' && isText(to)
        ? pending(opHere('unbase64', source))
        : unsupported(`Converting ${from} to ${to}`);
    },
  });
}

/** One of JavaScript's own functions, called with a symbolic argument or item. */
export function builtin(
  control: Control,
  name: string,
  fn: Fn,
  receiver: unknown,
  args: readonly unknown[],
): Expr | object {
  const arg = (index: number): Expr => toExpr(args[index]);
  if (name === 'Math.min' || name === 'Math.max') return opHere(name, concatenation(args, toExpr));
  if (args.some(isSpread)) unsupported(`Spreading a list into ${name}`);
  const same = AS_THEY_ARE.find((each) => each === name);
  if (same) return opHere(same, arg(0));
  switch (name) {
    case 'String':
      return stringOf(arg(0));
    case 'Boolean':
      return opHere('Boolean', arg(0));
    case 'btoa':
      return base64Of(stringOf(arg(0)));
    case 'atob':
      return opHere('unbase64', arg(0));
    case 'Buffer.from':
      return buffer(arg(0), args[1]);
    case 'Array.from':
      return args.length === 1
        ? opHere('concat', opHere('spread', arg(0)))
        : unsupported('Array.from with a function', 'Use map.');
    case 'Object.keys':
    case 'Object.values':
    case 'Object.entries':
      return listing(control, name, fn, arg(0));
    case 'Object.hasOwn':
      return opHere('in', arg(1), arg(0));
    case 'Array#join':
      return joinItems(
        (receiver as unknown[]).map((item) => toExpr(item)),
        args[0] === undefined ? literal(',') : arg(0),
      );
    case 'Set#has':
      return opHere('.includes', toExpr([...(receiver as Set<unknown>)]), arg(0));
    case 'RegExp#test': {
      const { source, flags } = receiver as RegExp;
      return flags === '' ? opHere('matches', arg(0), literal(source)) : unsupported('A regular expression with flags');
    }
    default:
      return unsupported(name.replace('#', "'s "));
  }
}
