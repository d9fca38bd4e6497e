// Sample specs that take a body down a given branch. Fields are set one condition after another, as each suggests. That
// finds a spec for the conditions that people write, and makes no claim to find one for all.
import type { JsonSchema } from '@trivet/core';
import { type Expr, literal, type Path, same, valueAt } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { argsOf, operationNameOf, SPEC } from '../expr/operations.js';

/** Where in the spec each variable stands. */
type Places = ReadonlyMap<string, Path>;

const NEXT_TO: Readonly<Record<string, readonly [holds: number, fails: number]>> = {
  '<': [-1, 0],
  '<=': [0, 1],
  '>': [1, 0],
  '>=': [0, -1],
};
const MIRRORED: Readonly<Record<string, string>> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
/** They give their first argument, or near enough that a constant for the result does for that too. */
const SEEN_THROUGH =
  /^(?:String|Boolean|named|required|present|items|spread|only|\.toLowerCase|\.toUpperCase|\.trim|\.slice)$/;

class Witness {
  readonly spec: unknown;

  constructor(
    /** A spec with everything set. It is where values for fields that must be there come from. */
    private readonly full: unknown,
    private readonly facts: Facts,
  ) {
    this.spec = structuredClone(full);
  }

  private pathOf(expr: Expr, places: Places): Path | undefined {
    if (same(expr, SPEC)) return [];
    if (expr.kind === 'variable') return places.get(expr.name);
    if (expr.kind === 'conditional') return this.pathOf(argsOf(expr.test, 'nullish') ? expr.no : expr.test, places);
    const parent = expr.kind === 'member' ? this.pathOf(expr.object, places) : undefined;
    if (expr.kind === 'member') return parent && [...parent, expr.key];
    const [inner] = expr.kind === 'call' && SEEN_THROUGH.test(operationNameOf(expr) ?? '') ? expr.args : [];
    return inner && this.pathOf(inner, places);
  }

  private set(path: Path | undefined, value: unknown): void {
    const key = path?.at(-1);
    const parent = path && valueAt(this.spec, path.slice(0, -1));
    if (!path || key === undefined) return;
    if (key === 'length' && typeof value === 'number' && (typeof parent === 'string' || Array.isArray(parent))) {
      this.resize(path.slice(0, -1), parent, Math.min(Math.max(value, 0), 300));
    } else if (typeof parent === 'object' && parent !== null) {
      if (value !== undefined) Reflect.set(parent, key, value);
      else if (!Array.isArray(parent)) Reflect.deleteProperty(parent, key);
    }
  }

  private resize(path: Path, value: string | unknown[], length: number): void {
    const distinct = (item: unknown, index: number): unknown =>
      typeof item === 'string' ? item + index : structuredClone(item);
    if (typeof value === 'string') this.set(path, value.padEnd(length, 'x').slice(0, length));
    else
      this.set(
        path,
        Array.from({ length }, (_, index) => value[index] ?? distinct(value[0], index)),
      );
  }

  private setTruth(expr: Expr, holds: boolean, places: Places): void {
    const path = this.pathOf(expr, places);
    const usual = path && valueAt(this.full, path);
    if (holds) this.set(path, usual || (this.facts.field(expr)?.schema.type === 'string' ? 'x' : usual));
    else this.set(path, { string: '', number: 0, boolean: false }[typeof usual as string]);
  }

  private setEqual(value: Expr, constant: unknown, holds: boolean, places: Places): void {
    const path = this.pathOf(value, places);
    if (holds) this.set(path, constant);
    else if (path && valueAt(this.spec, path) === constant)
      this.set(path, otherThan(constant, this.facts.field(value)?.schema));
  }

  private compare(name: string, a: Expr, b: Expr, holds: boolean, places: Places): void {
    if (a.kind === 'literal' && b.kind !== 'literal') {
      this.compare(MIRRORED[name] ?? name, b, a, holds, places);
      return;
    }
    const otherPath = this.pathOf(b, places);
    const other = b.kind === 'literal' ? b.value : otherPath && valueAt(this.spec, otherPath);
    const step = NEXT_TO[name]?.[holds ? 0 : 1];
    if (step === undefined) this.setEqual(a, other, holds, places);
    else if (typeof other === 'number') this.set(this.pathOf(a, places), other + step);
  }

  private contain(name: string, whole: Expr, part: Expr, places: Places): void {
    const [first] = whole.kind === 'array' ? whole.items : [];
    const path = this.pathOf(whole, places);
    const value = path && valueAt(this.spec, path);
    if (first) this.compare('===', part, first, true, places);
    if (part.kind !== 'literal') return;
    if (Array.isArray(value)) this.set(path, [...value, part.value]);
    else if (typeof value === 'string')
      this.set(path, name === '.startsWith' ? `${part.value}${value}` : `${value}${part.value}`);
  }

  satisfy(test: Expr, holds: boolean, places: Places = new Map()): void {
    if (test.kind === 'conditional') {
      const side = test.yes.kind !== 'literal' || Boolean(test.yes.value) === holds;
      const takesYes = side && !(same(test.yes, test.test) && !holds);
      this.satisfy(test.test, takesYes, places);
      this.satisfy(takesYes ? test.yes : test.no, holds, places);
      return;
    }
    const name = operationNameOf(test) ?? '';
    const [a = test, b = literal(undefined)] = test.kind === 'call' ? test.args : [];
    if (name === '!') this.satisfy(a, !holds, places);
    else if (name === 'Boolean' || name === 'named') this.satisfy(a, holds, places);
    else if (name === 'nullish') holds ? this.set(this.pathOf(a, places), undefined) : this.setTruth(a, true, places);
    else if (name === '===' || name in NEXT_TO) this.compare(name, a, b, holds, places);
    else if (/^\.(?:includes|startsWith|endsWith)$/.test(name) && holds) this.contain(name, a, b, places);
    else if (b.kind === 'lambda' && holds === (name !== '.every'))
      this.satisfy(b.body, holds, this.withItem(b.params[0], a, places));
    else if (test.kind !== 'literal') this.setTruth(test, holds, places);
  }

  private withItem(variable: string | undefined, list: Expr, places: Places): Places {
    const path = this.pathOf(list, places);
    return path && variable ? new Map(places).set(variable, [...path, 0]) : places;
  }
}

function otherThan(constant: unknown, schema: JsonSchema | undefined): unknown {
  if (schema?.enum) return schema.enum.find((each) => each !== constant);
  return typeof constant === 'number' ? constant + 1 : typeof constant === 'boolean' ? !constant : `${constant}x`;
}

/** A spec that may well make all `conditions` hold, made from `full`. */
export function witnessFor(conditions: readonly Expr[], full: unknown, facts: Facts): unknown {
  const witness = new Witness(full, facts);
  for (const condition of conditions) witness.satisfy(condition, true);
  return witness.spec;
}
