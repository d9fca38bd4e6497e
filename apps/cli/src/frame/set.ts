import { CliError } from './errors.js';

/** The parts of a JSON Schema that give a value its type. */
export interface Schema {
  readonly type?: string | readonly string[];
  readonly enum?: readonly unknown[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema;
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
}

type Step = string | number;

const KEY = String.raw`(?:\\.|[^\\.[\]=,])+(?:\[\d+\])*`;
const PATH = new RegExp(`^(${KEY}(?:\\.${KEY})*)=`, 's');

/**
 * Applies one `--set`: `a.b=1`, `a\.b=1`, `list[0].a=1`, `list={x,y}`, `map={"a":1}`, `a=null` to remove, or several
 * joined by commas. A `literal` value is text, commas and all. Errors leave the value out, as it may be secret.
 */
export function assign(spec: unknown, text: string, schema: Schema, { literal = false } = {}): unknown {
  const [head, path] = PATH.exec(text) ?? [];
  if (head === undefined || path === undefined) {
    throw new CliError('usage', '--set takes PATH=VALUE.', 'Write it as in --set db.size=10 or --set ports[0]=80.');
  }
  const steps = [...path.matchAll(/\[(\d+)\]|((?:\\.|[^\\.[])+)/gs)].map(([, index, key = '']) =>
    index === undefined ? key.replace(/\\(.)/gs, '$1') : Number(index),
  );
  const rest = text.slice(head.length);
  if (literal) return put(spec, steps, rest, path);

  const end = endOfValue(rest);
  const value = convert(rest.slice(0, end), steps.reduce(descend, variants(schema)), path);
  const result = put(spec, steps, value, path);
  return end < rest.length ? assign(result, rest.slice(end + 1), schema) : result;
}

/** A value ends at a comma that stands outside brackets and before another `path=`. */
function endOfValue(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/\\.|"(?:\\.|[^"\\])*"|[[\]{},]/gs)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    else if (token === ',' && depth <= 0 && PATH.test(text.slice(index + 1))) return index;
  }
  return text.length;
}

function variants(schema: Schema | boolean | undefined): Schema[] {
  if (typeof schema !== 'object') return [];
  return (schema.anyOf ?? schema.oneOf)?.flatMap(variants) ?? [schema];
}

function descend(schemas: Schema[], step: Step): Schema[] {
  return schemas.flatMap(({ items, properties = {}, additionalProperties }) => {
    if (typeof step === 'number') return variants(items);
    return variants(Object.hasOwn(properties, step) ? properties[step] : additionalProperties);
  });
}

const typeOf = (value: unknown): string => (Array.isArray(value) ? 'array' : typeof value);

/** The first reading of the text that the schema allows. Where it names no type, all are allowed. */
function convert(text: string, schemas: Schema[], path: string): unknown {
  if (text === 'null') return undefined;
  const types = schemas.flatMap((schema) => schema.type ?? schema.enum?.map(typeOf) ?? []);
  const allows = (type: string): boolean =>
    types.length === 0 || types.includes(type) || (type === 'number' && types.includes('integer'));

  const json = parseJson(text);
  // Where text would do too, a number must be spelt as it prints: 1.10 is a version.
  const exact = typeof json !== 'number' || String(json) === text || (!allows('string') && Math.abs(json) < 2 ** 53);
  if (json !== undefined && json !== null && typeof json !== 'string' && allows(typeOf(json)) && exact) return json;
  if (allows('array') && /^\{.*\}$/s.test(text)) {
    const items = text === '{}' ? [] : text.slice(1, -1).split(/(?<!\\),/);
    return items.map((item, index) => convert(item, descend(schemas, index), `${path}[${index}]`) ?? null);
  }
  if (allows('string')) return text.replaceAll('\\,', ',');

  const forms: Record<string, string> = { boolean: 'true', array: '{a,b}', object: '{"key":"value"}' };
  const message = `--set ${path} needs a value of type ${[...new Set(types)].join(' or ')}.`;
  throw new CliError('bad-value', message, `Write it as in --set '${path}=${forms[types[0] ?? ''] ?? '3'}'.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function put(base: unknown, [step, ...steps]: readonly Step[], value: unknown, path: string): unknown {
  if (step === undefined) return value;
  if (base === undefined && value === undefined) return undefined;
  const wanted = typeof step === 'number' ? 'array' : 'object';
  if (base !== undefined && base !== null && typeOf(base) !== wanted) {
    const message = `--set ${path} reaches into a value that is not ${wanted === 'array' ? 'a list' : 'a map'}.`;
    throw new CliError('bad-value', message, 'Check the path against the values that come before it.');
  }
  if (typeof step === 'string') {
    const entries = new Map(Object.entries(base ?? {}));
    const next = put(entries.get(step), steps, value, path);
    if (next === undefined) entries.delete(step);
    else entries.set(step, next);
    return Object.fromEntries(entries);
  }
  const list = (base ?? []) as unknown[];
  if (step > list.length) {
    throw new CliError('bad-value', `--set ${path} would leave a gap in the list.`, `Set item [${list.length}] first.`);
  }
  const next = put(list[step], steps, value, path);
  return next === undefined ? list.toSpliced(step, 1) : list.toSpliced(step, 1, next);
}
