// kro refuses to narrow the schema of a kind, whatever its instances hold. It says so only once the RGD has been
// written, so its rules are repeated here. The types of status fields are kro's to work out, and are left to it.
import type { Composition, JsonSchema, Path } from '@trivet/core';
import type { Objection, ServedKind } from '@trivet/core/backend';
import { formatPath, isPlainObject, valueAt } from '@trivet/core/data';
import { compile } from '../compile.js';
import { boundsOf, isRequired } from './simple-schema.js';

const OWN_STATUS = ['conditions', 'state'];

function tighterBounds(old: JsonSchema, schema: JsonSchema): string[] {
  return boundsOf(schema).flatMap(([keyword, bound]) => {
    const before = old[keyword] as number | undefined;
    const isTighter = before === undefined || (keyword.startsWith('min') ? bound > before : bound < before);
    return isTighter ? `has a tighter ${keyword}` : [];
  });
}

function narrowings(old: JsonSchema, schema: JsonSchema, path: Path): string[] {
  const field = formatPath(path);
  if (old.type !== schema.type) return [`${field} has another type`];
  const ways = tighterBounds(old, schema);
  if (schema.pattern !== undefined && schema.pattern !== old.pattern) ways.push('has a new pattern');
  if (schema.enum && old.enum?.some((value) => !schema.enum?.includes(value))) ways.push('allows fewer values');
  const found = ways.map((way) => `${field} ${way}`);

  const { properties = {} } = schema;
  for (const [key, before] of Object.entries(old.properties ?? {})) {
    const after = valueAt(properties, [key]) as JsonSchema | undefined;
    found.push(...(after ? narrowings(before, after, [...path, key]) : [`${formatPath([...path, key])} is gone`]));
  }
  for (const key of Object.keys(properties)) {
    if (isRequired(schema, key) && !old.required?.includes(key))
      found.push(`${formatPath([...path, key])} is required`);
  }
  if (old.items && schema.items) found.push(...narrowings(old.items, schema.items, [...path, 0]));
  return found;
}

/** `status` is as an RGD has it: maps, down to expressions. */
function goneFromStatus(old: JsonSchema, status: unknown, path: Path): string[] {
  if (!isPlainObject(status)) return [];
  return Object.entries(old.properties ?? {}).flatMap(([key, before]) => {
    if (path.length === 1 && OWN_STATUS.includes(key)) return [];
    if (!Object.hasOwn(status, key)) return `${formatPath([...path, key])} is gone`;
    return goneFromStatus(before, status[key], [...path, key]);
  });
}

export function objectionsTo({ schema }: ServedKind, composition: Composition): Objection[] {
  const { spec, status = {} } = schema?.properties ?? {};
  if (!spec) return [];
  const compiled = compile(composition);
  const found = [
    ...narrowings(spec, compiled.traced.schema, ['spec']),
    ...goneFromStatus(status, compiled.spec.schema.status ?? {}, ['status']),
  ];
  if (found.length === 0) return [];
  return [
    {
      code: 'narrowed-schema',
      problem: `kro refuses a narrower schema, whatever the instances hold: ${found.join(', ')}.`,
      fix: 'Keep what the schema allowed. For a renamed field, use formerFields.',
    },
  ];
}
