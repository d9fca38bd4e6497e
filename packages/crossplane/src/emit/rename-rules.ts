import type { JsonSchema } from '@trivet/core';
import { renamesIn } from '@trivet/core/schema';

interface Rule {
  readonly rule: string;
  readonly message: string;
}

const CEL_WORDS = `true false null in as break const continue else for function if import let loop package namespace
  return var void while`.split(/\s+/);

/** A rule cannot see a field without a type, and must spell other names in a way that depends on the server. */
const isVisible = (name: string, { type }: JsonSchema): boolean =>
  typeof type === 'string' && /^[A-Za-z][A-Za-z0-9]*$/.test(name) && !CEL_WORDS.includes(name);

/** The rules by which the API server holds the names of each renamed field of an object to one value. */
export function renameRules(schema: JsonSchema): Rule[] {
  const rules: Rule[] = [];
  for (const { current, former } of renamesIn(schema)) {
    const field = schema.properties?.[current] ?? {};
    const names = [current, ...former];
    if (!names.every((name) => isVisible(name, field))) continue;
    for (const name of former) {
      rules.push({
        rule: `!has(self.${current}) || !has(self.${name}) || self.${current} == self.${name}`,
        message: `${name} is a former name of ${current}, and has another value. Remove ${name}.`,
      });
    }
    if (schema.required?.includes(current) && field.default === undefined) {
      rules.push({ rule: names.map((name) => `has(self.${name})`).join(' || '), message: `${current} is required.` });
    }
  }
  return rules;
}
