import { type Collect, describe, type Expr, member } from '@trivet/tracking';
import { argsOf, op } from '../expr/operations.js';
import { type Code, code } from './code.js';
import type { Binding, Printer } from './printer.js';
import {
  ABSENT,
  and,
  atom,
  binary,
  type Cel,
  constant,
  dyn,
  fn,
  hasOf,
  nullable,
  operand,
  present,
  quote,
  TRUE,
} from './syntax.js';
import { BOOL, DOUBLE, fieldType, INT, isFreeForm, STRING, type Type } from './types.js';

const RESERVED = new Set(
  'true false null in as break const continue else for function if import let loop package return var void while'.split(
    ' ',
  ),
);

const isIdentifier = (key: string | number): boolean =>
  typeof key === 'string' && /^[A-Za-z_]\w*$/.test(key) && !key.includes('__') && !RESERVED.has(key);

interface Step {
  readonly key: string | number;
  readonly isOptional: boolean;
}

const written = (key: string | number, mark: string): string =>
  isIdentifier(key) ? `.${mark}${key}` : `[${mark}${typeof key === 'number' ? key : quote(key)}]`;

/** `root` followed by `steps`, with the ways to ask whether it is there. */
function chain(root: Cel, steps: readonly Step[], type: Type): Cel {
  const strict = (count: number): Code =>
    steps.slice(0, count).reduce((path, { key }) => code`${path}${written(key, '')}`, operand(root));
  const value = steps.length > 0 ? atom(strict(steps.length), type, root.isDyn) : root;
  const first = root.optional ? 0 : steps.findIndex(({ isOptional }) => isOptional);
  const last = steps.at(-1);
  if (first < 0 || !last) return { ...value, has: root.has };

  const optional = steps
    .slice(first)
    .reduce(
      (path, step) => code`${path}${written(step.key, step.isOptional ? '?' : '')}`,
      root.optional ?? strict(first),
    );
  let has = atom(code`${optional}.hasValue()`, BOOL);
  if (first === steps.length - 1 && !root.optional && typeof last.key === 'string') {
    has = isIdentifier(last.key) ? fn('has', BOOL, value) : binary(constant(last.key), 'in', atom(strict(first), type));
  }
  return root.has && !root.optional ? { ...value, has: and(root.has, has) } : { ...value, has, optional };
}

/** A value as JavaScript sees it: kro hands over bytes and timestamps where the JSON has text. */
export function asJson(printer: Printer, cel: Cel, isRaw = false): Cel {
  const { kind } = cel.type;
  if (kind !== 'bytes' && kind !== 'time') return cel;
  const convert = (value: Cel): Cel =>
    isRaw ? fn('string', STRING, dyn(value)) : fn(kind === 'bytes' ? 'base64.encode' : 'string', STRING, value);
  const name = printer.fresh('v');
  return {
    ...convert(cel),
    has: cel.has,
    optional: cel.optional && code`${cel.optional}.optMap(${name}, ${convert(atom(name, cel.type))})`,
  };
}

/** A whole number in a `float` field may be an int at run time, whatever the checker says. */
export function withKnownNumber(cel: Cel): Cel {
  return cel.type === DOUBLE ? { ...fn('double', DOUBLE, dyn(cel)), has: cel.has } : cel;
}

/** A path as it is in kro, before `asJson`. */
export function rawPath(printer: Printer, expr: Expr): Binding {
  const { facts, bindings, isLenient } = printer.state;
  const links: { key: string | number; at: Expr | undefined }[] = [];
  let base = expr;
  for (; base.kind === 'member'; base = base.object) links.unshift({ key: base.key, at: base });
  // Filtering labels cannot matter to a lookup of one of the user's own.
  const [labels] = (links.length > 0 && argsOf(base, 'own')) || [];
  if (labels)
    return rawPath(
      printer,
      links.reduce<Expr>((object, { key }) => ({ kind: 'member', object, key }), labels),
    );

  let root: Binding | undefined;
  if (base.kind === 'read') {
    root = printer.around.resource(base.source, printer);
    links.unshift(...base.path.map((key) => ({ key, at: undefined })));
  } else {
    root = base.kind === 'variable' ? bindings.get(base.name) : printer.print(base);
  }
  if (!root) {
    printer.refuse(`${describe(expr)} cannot be used here on kro.`, 'A readyWhen function sees only its object.');
  }

  const { isRaw } = root;
  let { type } = root;
  let steps: Step[] = [];
  let needsDyn = false;
  const settle = (): Cel => chain(needsDyn && root ? dyn(root) : (root as Cel), steps, type);
  for (const { key, at } of links) {
    if (key === 'length' && (type.kind === 'list' || type.kind === 'string' || type.kind === 'unknown')) {
      if (type.hasHoles)
        printer.refuse('The length of a list with undefined items differs on kro.', 'Filter them out first.');
      const list = settle();
      [root, steps, type, needsDyn] = [{ ...fn('size', INT, list), has: list.has }, [], INT, false];
      continue;
    }
    if (type.kind === 'none') return ABSENT;
    if (
      !['object', 'map', 'unknown'].includes(type.kind) &&
      (type.kind !== 'list' || typeof key !== 'number' || type.hasHoles)
    ) {
      printer.refuse(
        `Reading ${JSON.stringify(key)} of a ${type.kind} has no equal in kro's CEL.`,
        'For a character use charAt or slice.',
      );
    }
    const field = fieldType(type, key);
    // kro knows no name for these in a typed object, and may know a schema that Trivet does not.
    needsDyn ||=
      type.kind === 'unknown' ||
      isFreeForm(type) ||
      (type.kind === 'object' && !type.fields && (!isIdentifier(key) || field.type.kind === 'unknown'));
    const isOptional = field.isOptional && (at ? facts.truth(op('nullish', at)) !== false : isLenient);
    steps.push({ key: type.kind === 'list' || type.kind === 'unknown' ? key : String(key), isOptional });
    type = field.type;
  }
  if (type.kind === 'none') return ABSENT;
  needsDyn ||= isFreeForm(type);
  const path = withKnownNumber(settle());
  if (expr.kind !== 'read' && facts.truth(op('nullish', expr)) === false)
    return { ...path, has: undefined, optional: undefined, isRaw };
  // Free-form data can hold an explicit null, which JavaScript's ?? replaces.
  const mayBeNull = type.kind === 'unknown' && !type.schema && path.has && !printer.state.hasNoNulls;
  return { ...(mayBeNull ? nullable(path) : path), isRaw };
}

/**
 * One item of a `map`, computed alone. Another may fail in CEL where JavaScript has a NaN that nothing uses, as the
 * last does in `const [a, b] = '10.0.0.0/8'.split('.').map(Number)`.
 */
function mappedItem(printer: Printer, { list, variable, value }: Collect, position: number): Cel {
  const item = printer.print(member(list, position));
  if (item.type.kind === 'none') return ABSENT;
  const result = printer.bind(variable, present(item)).print(value);
  const has = and(hasOf(item), hasOf(result));
  return { ...present(result), has: has === TRUE ? undefined : has };
}

export function printPath(printer: Printer, expr: Expr): Cel {
  const isPosition = expr.kind === 'member' && typeof expr.key === 'number';
  if (isPosition && expr.object.kind === 'collect' && expr.object.value.kind === 'call') {
    return mappedItem(printer, expr.object, Number(expr.key));
  }
  const path = rawPath(printer, expr);
  return asJson(printer, path, path.isRaw);
}
