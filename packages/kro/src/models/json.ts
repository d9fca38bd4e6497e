// `JSON.stringify`. CEL's own `json.marshal` sorts keys, so known structure is written as text, and only its leaves are
// marshalled.
import { $trivet, holdsUnknown, trusted } from '@trivet/compiler/runtime';
import type { JsonSchema } from '@trivet/core';
import { find, markNew, TRUE, toExpr } from '@trivet/tracking';
import { argsOf, atThisLine, op, opHere } from '../expr/operations.js';
import { iterate } from '../symbolic/iterate.js';
import type { Machine } from '../symbolic/machine.js';
import { hasIdentity, newList } from '../values/contents.js';
import { opaque } from '../values/materialise.js';
import { segmentsOf } from '../values/segments.js';
import { listing } from './objects.js';

const method = (receiver: unknown, name: string, ...args: unknown[]): unknown =>
  $trivet.method(receiver, name, name)(...args);

/** A map may have keys such as "9" and "10", which JavaScript sorts by number. */
const hasMap = ({ type, properties, items }: JsonSchema): boolean =>
  items ? hasMap(items) : type === 'object' && (!properties || Object.values(properties).some(hasMap));

class Writer {
  constructor(
    private readonly machine: Machine,
    private readonly gap: string,
  ) {}

  /** The text for `given`, or `undefined` where JSON leaves it out. `margin` starts each of its further lines. */
  write(given: unknown, margin: string): unknown {
    const { machine, gap } = this;
    const value = machine.current(given);
    if (!holdsUnknown(value)) return JSON.stringify(value, null, gap)?.replaceAll('\n', `\n${margin}`);
    const segments = segmentsOf(value, machine.facts);
    const choice = segments ? undefined : machine.hardChoice(value);
    if (choice) return machine.split(choice, (side) => this.write(side, margin));
    if (!opaque(value) && typeof Reflect.get(value as object, 'toJSON') === 'function')
      return this.write(method(value, 'toJSON', ''), margin);

    const isBuilt = hasIdentity(value) || machine.hardChoice(value) !== undefined;
    if (isBuilt) return segments ? this.list(value, margin) : this.object(value, margin);
    const expr = machine.operand(value);
    return machine.explorer.choose(
      op('nullish', expr),
      () => this.absent(value),
      () => this.present(value, margin),
    );
  }

  /** Free-form data can hold a null, which JSON keeps. */
  private absent(value: unknown): unknown {
    return this.machine.choose($trivet.binary('===', value, null), () => 'null');
  }

  private present(value: unknown, margin: string): unknown {
    const { machine, gap } = this;
    const expr = machine.operand(value);
    const { type } = machine.typeOf(value);
    if (type === 'number' || type === 'boolean') return `${value}`;
    // A field of the spec has its keys sorted on every back end, just as `json.marshal` has.
    const schema = machine.facts.field(expr)?.schema;
    const isWhole = gap === '' && schema !== undefined && !hasMap(schema);
    if (type === 'list' && !isWhole) return this.list(value, margin);
    if (type === 'object' && !isWhole) return this.object(value, margin);
    return `${machine.result(opHere('jsonValue', expr, toExpr(gap !== '')))}`;
  }

  private list(value: unknown, margin: string): unknown {
    const item = (each: unknown): unknown => $trivet.logical('??', this.write(each, margin + this.gap), () => 'null');
    // Each run of the list is written by itself, so that the items which are known keep their structure.
    const { explorer, facts } = this.machine;
    const texts = markNew([]);
    for (const segment of segmentsOf(value, facts) ?? []) {
      const run = newList([{ ...segment, when: TRUE }]);
      explorer.choose(segment.when, () =>
        method(texts, 'push', ...($trivet.spread(method(run, 'map', trusted(item))) as unknown[])),
      );
    }
    return this.enclose('[', texts, ']', margin);
  }

  private object(value: unknown, margin: string): unknown {
    const { machine, gap } = this;
    const members = markNew([]);
    iterate(machine, listing(machine, 'entries', value), (pair) => {
      const text = this.write($trivet.get(pair, 1), margin + gap);
      const add = (): unknown =>
        method(members, 'push', `${this.write($trivet.get(pair, 0), '')}:${gap && ' '}${machine.current(text)}`);
      machine.choose($trivet.binary('!==', text, undefined), add);
    });
    return this.enclose('{', members, '}', margin);
  }

  private enclose(open: string, parts: unknown, close: string, margin: string): unknown {
    const { machine, gap } = this;
    if (gap === '') return `${open}${method(parts, 'join', ',')}${close}`;
    const line = `\n${margin}${gap}`;
    const isFilled = segmentsOf(parts, machine.facts)?.some(({ when, list }) => when.kind === 'literal' && !list);
    const filled = (): string => `${open}${line}${method(parts, 'join', `,${line}`)}\n${margin}${close}`;
    return machine.choose(isFilled || $trivet.get(parts, 'length'), filled, () => open + close);
  }
}

/** `JSON.stringify(value, null, space)`. */
export function stringify(machine: Machine, value: unknown, space: unknown): unknown {
  const gap = /^\[\n(.*)0/s.exec(JSON.stringify([0], null, space as number))?.[1] ?? '';
  const text = atThisLine(() => new Writer(machine, gap).write(value, ''));
  const expr = opaque(text) && machine.operand(text);
  if (!expr || !find(expr, (node) => argsOf(node, 'jsonValue') !== undefined)) return text;
  const finished = (): unknown => machine.result(opHere('jsonText', machine.operand(text)));
  return machine.choose($trivet.binary('!==', text, undefined), finished);
}
