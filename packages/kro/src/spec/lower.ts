// kro's schemas can say less than JSON Schema. What they cannot say is split in three: a looser schema that they can,
// an expression that makes the body's spec from what that schema stores, and checks that the RGD makes as it runs.
import type { JsonSchema } from '@trivet/core';
import { deprecatedAs, isClosed, type Rename, renamesIn, withDefaults } from '@trivet/core/schema';
import { ABSENT, type Expr, type Field, member, type Path, record, toExpr } from '@trivet/tracking';
import { lambda, MISSING, not, op, SYMBOLIC, variableOf } from '../expr/operations.js';
import { lowerFreeForm } from './free-form.js';
import { type Check, isAbsent, type Lowered, nameOf, plain, under, unless } from './lowered.js';
import { contradictions, underEachName } from './renames.js';
import { lowerNumber, lowerText } from './scalars.js';

function lowerList(schema: JsonSchema, path: Path): Lowered {
  if (Array.isArray(schema.items)) return plain(schema);
  const items = lower(schema.items ?? {}, [...path, 0]);
  const variable = `${SYMBOLIC}item of ${nameOf(path)}`;
  const item = variableOf(variable, items.schema);
  return {
    schema: { ...schema, items: items.schema },
    value(stored) {
      const value = items.value(item);
      return value === item ? stored : { kind: 'collect', variable, list: stored, value };
    },
    checks: (stored) =>
      items.checks(item).map((each) => ({ ...each, fails: op('.some', stored, lambda(variable, each.fails)) })),
  };
}

const SCALARS: Readonly<Record<string, string>> = { string: 'string', number: 'number', boolean: 'boolean' };

function lowerMap(schema: JsonSchema, path: Path): Lowered {
  const given = typeof schema.additionalProperties === 'object' ? schema.additionalProperties : {};
  const variable = `${SYMBOLIC}key of ${nameOf(path)}`;
  const entryOf = (stored: Expr): Expr => op('entry', stored, variableOf(variable, { type: 'string' }));
  const forSome = (stored: Expr, checks: readonly Check[]): Check[] =>
    checks.map((each) => ({ ...each, fails: op('.some', op('Object.keys', stored), lambda(variable, each.fails)) }));

  const members = asEnum(given) ? undefined : given.anyOf;
  const types = members?.map((each) =>
    Object.keys(each).length === 1 ? SCALARS[each.type === 'integer' ? 'number' : (each.type ?? '')] : undefined,
  );
  if (types?.every(Boolean)) {
    const fails = (stored: Expr): Expr => not(op('.includes', toExpr(types), op('typeof', entryOf(stored))));
    const message = `Each value of ${nameOf(path)} must be a ${types.join(' or a ')}`;
    return plain({ ...schema, additionalProperties: {} }, (stored) =>
      forSome(stored, [{ fails: fails(stored), message }]),
    );
  }
  if (isUntyped(given)) return plain({ ...schema, additionalProperties: {} });
  const values = lower(given, [...path, 0]);
  // The body could not list the keys of a map that is rebuilt, so such a schema is left to be refused.
  if (values.value(ABSENT) !== ABSENT) return plain({ ...schema, additionalProperties: { ...given, anyOf: [given] } });
  return plain({ ...schema, additionalProperties: values.schema }, (stored) =>
    forSome(stored, values.checks(entryOf(stored))),
  );
}

/** A field of an object. With `defaultsLate`, its default is left out of the schema and applied by the expression. */
function lowerField(given: JsonSchema, path: Path, isRequired: boolean, defaultsLate: boolean): Lowered {
  const { default: fallback, ...rest } = given;
  const isLate = defaultsLate && fallback !== undefined;
  const isSet = isRequired || (fallback !== undefined && !isLate);
  const inner = lower(isLate ? rest : given, path, !isSet);
  return {
    schema: inner.schema,
    value(stored) {
      const value = inner.value(stored);
      if (isLate) return unless(isAbsent(stored), toExpr(withDefaults(given, undefined, [], [])), value);
      return isSet ? value : unless(isAbsent(stored), MISSING, value);
    },
    checks: (stored) => (isSet ? inner.checks(stored) : under(not(isAbsent(stored)), inner.checks(stored))),
  };
}

/** A renamed field. Its `value` and its `checks` take the stored object, since they need more than one field of it. */
function lowerRenamed(given: JsonSchema, rename: Rename, path: Path, isRequired: boolean): Lowered {
  const { default: fallback, ...rest } = given;
  const at = [...path, rename.current];
  const inner = lower(rest, at, true);
  const stored = (object: Expr): Expr => op('renamed', ...underEachName(object, rename));
  return {
    schema: inner.schema,
    value(object) {
      if (isRequired) return inner.value(op('required', stored(object)));
      if (fallback === undefined) return unless(isAbsent(stored(object)), MISSING, inner.value(stored(object)));
      const filled = toExpr(withDefaults(given, undefined, [], []));
      return inner.value(op('renamed', ...underEachName(object, rename), filled));
    },
    checks(object) {
      const isUnset = isAbsent(stored(object));
      const missing = isRequired ? [{ fails: isUnset, message: `${nameOf(at)} is required` }] : [];
      return [
        ...contradictions(object, rename, path),
        ...missing,
        ...under(not(isUnset), inner.checks(stored(object))),
      ];
    },
  };
}

/** Whether `value` is `stored`, or `stored` wherever that is there. */
const isUnchanged = (value: Expr, stored: Expr): boolean =>
  value === stored || (value.kind === 'conditional' && value.yes === MISSING && value.no === stored);

const sorted = <Value>(entries: [string, Value][]): [string, Value][] => entries.sort(([a], [b]) => (a < b ? -1 : 1));

function lowerObject(schema: JsonSchema, path: Path, mayBeAbsent: boolean, defaultsLate = false): Lowered {
  const { renames: _, ...keywords } = schema;
  const { properties = {}, required = [] } = schema;
  const renames = new Map(renamesIn(schema).map((rename) => [rename.current, rename]));
  const isRequired = (key: string): boolean => required.includes(key) && properties[key]?.default === undefined;
  const needed = required.filter((key) => !renames.has(key));
  // kro fills in an object that has defaults and needs nothing, and the body would never see it absent.
  const isLate = defaultsLate || (mayBeAbsent && !needed.some(isRequired));
  const fields = Object.entries(properties).map(([key, field]): [string, Lowered] => {
    const rename = renames.get(key);
    if (rename) return [key, lowerRenamed(field, rename, path, isRequired(key))];
    return [key, lowerField(field, [...path, key], isRequired(key), isLate)];
  });
  const storedFields = fields.flatMap(([key, field]) => {
    const rename = renames.get(key);
    const former = rename?.former.map((name) => [name, deprecatedAs(field.schema, rename)]) ?? [];
    return [[key, field.schema], ...former];
  });
  const inputOf = (object: Expr, key: string): Expr => (renames.has(key) ? object : member(object, key));
  return {
    schema: {
      ...keywords,
      properties: Object.fromEntries(storedFields),
      required: isLate ? needed.filter(isRequired) : needed,
    },
    value(stored) {
      const parts = sorted(
        fields.map(([key, field]): [string, [Expr, Expr]] => {
          const object = stored === ABSENT ? variableOf('any') : stored;
          const input = inputOf(object, key);
          return [key, [input, field.value(input)]];
        }),
      );
      const isSame = parts.every(([, [own, value]]) => isUnchanged(value, own));
      return isSame ? stored : record(parts.map(([key, [, value]]): Field => [key, value]));
    },
    checks: (stored) => fields.flatMap(([key, field]) => field.checks(inputOf(stored, key))),
  };
}

/** The field whose constant tells the members of a union apart. */
function discriminatorOf(members: readonly JsonSchema[]): string | undefined {
  const tells = (key: string): boolean => {
    const values = members.flatMap(
      ({ properties, required }) => (required?.includes(key) && properties?.[key]?.enum) || [undefined],
    );
    return !values.includes(undefined) && new Set(values).size === values.length;
  };
  return members.every(isClosed) ? Object.keys(members[0]?.properties ?? {}).find(tells) : undefined;
}

/** A discriminated union is stored as one object with the fields of all its members, none of them required. */
function lowerUnion(schema: JsonSchema, members: readonly JsonSchema[], key: string, path: Path): Lowered {
  const variants = members.map((each) => lowerObject(each, path, false, true));
  const tags = members.map(({ properties }) => properties?.[key]?.enum ?? []);
  const properties: Record<string, JsonSchema> = {
    [key]: { type: members[0]?.properties?.[key]?.type, enum: tags.flat() },
  };
  for (const [name, field] of variants.flatMap((each) => Object.entries(each.schema.properties ?? {}))) {
    const isOther = name !== key && name in properties && JSON.stringify(properties[name]) !== JSON.stringify(field);
    if (isOther) return plain(schema);
    properties[name] ??= field;
  }
  const isVariant = (stored: Expr, index: number): Expr => {
    const [only, second] = tags[index] ?? [];
    return second === undefined
      ? op('===', member(stored, key), toExpr(only))
      : op('.includes', toExpr(tags[index]), member(stored, key));
  };
  const fieldsOf = (stored: Expr, index: number): Expr => {
    const { properties: own = {}, required = [] } = members[index] as JsonSchema;
    const field = (name: string): Expr => {
      const isRequired = required.includes(name) && own[name]?.default === undefined;
      const value = isRequired && name !== key ? op('required', member(stored, name)) : member(stored, name);
      return lowerField(own[name] as JsonSchema, [...path, name], isRequired, true).value(value);
    };
    return record(
      Object.keys(own)
        .sort()
        .map((name) => [name, field(name)]),
    );
  };
  const checksOf = (stored: Expr, index: number): Check[] => {
    const { properties: own = {}, required = [] } = variants[index]?.schema ?? {};
    const where = `where ${key} is ${tags[index]?.join(' or ')}`;
    const missing = required
      .filter((name) => name !== key)
      .map((name) => ({
        fails: isAbsent(member(stored, name)),
        message: `${nameOf([...path, name])} is required ${where}`,
      }));
    const strays = Object.keys(properties).filter((name) => !(name in own));
    const stray = strays.map((name) => ({
      fails: not(isAbsent(member(stored, name))),
      message: `${nameOf([...path, name])} may not be set ${where}`,
    }));
    return under(isVariant(stored, index), [...missing, ...stray, ...(variants[index]?.checks(stored) ?? [])]);
  };
  const { anyOf: _any, oneOf: _one, ...rest } = schema;
  return {
    schema: { ...rest, type: 'object', properties, required: [key] },
    value(given) {
      const stored = given === ABSENT ? variableOf('any') : given;
      const values = members.map((_, index) => fieldsOf(stored, index));
      return values.reduceRight((others, value, index) => unless(isVariant(stored, index), value, others));
    },
    checks: (stored) => members.flatMap((_, index) => checksOf(stored, index)),
  };
}

/** A union of literals of one type, as an enum. */
function asEnum(schema: JsonSchema): JsonSchema | undefined {
  const { anyOf, oneOf, ...rest } = schema;
  const members = anyOf ?? oneOf;
  const type = members?.[0]?.type;
  if (!members?.every((each) => each.enum && each.type === type)) return undefined;
  const values = members.flatMap((each) => each.enum ?? []);
  return type === 'boolean' && values.length === 2 ? { ...rest, type } : { ...rest, type, enum: values };
}

const isUntyped = (schema: JsonSchema): boolean =>
  schema.type === undefined && !schema.anyOf && !schema.oneOf && !schema.enum;

/** The rule `self == oldSelf` is the one that kro has a marker for. */
function withImmutable(schema: JsonSchema): JsonSchema {
  const { 'x-kubernetes-validations': rules, ...rest } = schema;
  const isImmutable = ({ rule }: { rule?: string }): boolean =>
    /^(?:self==oldSelf|oldSelf==self)$/.test(rule?.replace(/\s/g, '') ?? '');
  return Array.isArray(rules) && rules.length > 0 && rules.every(isImmutable) ? { ...rest, immutable: true } : schema;
}

/** What cannot be lowered stays as it is, for the writer of the schema to refuse. */
export function lower(given: JsonSchema, path: Path = [], mayBeAbsent = false): Lowered {
  const schema = withImmutable(asEnum(given) ?? given);
  const members = schema.anyOf ?? schema.oneOf;
  const key = members && discriminatorOf(members);
  if (members) return key === undefined ? plain(schema) : lowerUnion(schema, members, key, path);
  if (isUntyped(schema)) {
    // kro has one free-form type, and that takes only objects.
    const { nullable: _nullable, 'x-kubernetes-preserve-unknown-fields': _free, ...rest } = schema;
    return plain({ ...rest, type: 'object', additionalProperties: {} });
  }
  switch (schema.type) {
    case 'string':
      return lowerText(schema);
    case 'number':
    case 'integer':
      return lowerNumber(schema, path);
    case 'array':
      return lowerList(schema, path);
    case 'object':
      if (isClosed(schema)) return lowerFreeForm(schema, path) ?? lowerObject(schema, path, mayBeAbsent);
      return Object.keys(schema.properties ?? {}).length > 0 ? plain(schema) : lowerMap(schema, path);
    default:
      return plain(schema);
  }
}
