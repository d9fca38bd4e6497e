// The page that `trivet schema` prints.
import type { Definition } from '@trivet/core';
import { type FieldReference, fieldsOf, jsonSchemaOf, specSchemaOf } from '@trivet/core/schema';
import { oneLine } from '../direct/style.js';

/** A description stays text. Only its code spans, which people write by habit, are left as they are. */
function prose(text: string): string {
  const escapedUnlessCode = (part: string): string => (part.length > 1 ? part : `\\${part}`);
  return oneLine(text).replace(/`[^`]+`|[\\`*_[\]<>&~$]/g, escapedUnlessCode);
}

function code(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longest + 1);
  const padding = longest > 0 ? ' ' : '';
  return fence + padding + oneLine(text) + padding + fence;
}

/** In a table a bar ends its cell, even inside a code span. */
const row = (cells: readonly string[]): string =>
  `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`;

function table(headings: readonly string[], rows: readonly string[][]): string {
  if (rows.length === 0) return 'It has no fields.\n';
  return [headings, headings.map(() => '---'), ...rows].map(row).join('');
}

function defaultOf(field: FieldReference): string {
  if (field.isRequired) return 'Required';
  return field.default === undefined ? '' : code(JSON.stringify(field.default));
}

function specTable(fields: readonly FieldReference[]): string {
  const rows = fields.map((field) => {
    const { path, type, rules, description = '' } = field;
    return [code(path), prose([type, ...rules].join(', ')), defaultOf(field), prose(description)];
  });
  return table(['Field', 'Type', 'Default', 'Description'], rows);
}

function statusTable(fields: readonly FieldReference[]): string {
  const rows = fields.map(({ path, type, description = '' }) => [code(path), prose(type), prose(description)]);
  return table(['Field', 'Type', 'Description'], rows);
}

export function referenceOf(definition: Definition): string {
  const { apiVersion, kind, scope, formerVersions = [], status } = definition;
  const spec = specSchemaOf(definition);
  const facts = [`${code(apiVersion)}, ${scope === 'Cluster' ? 'cluster-scoped' : 'namespaced'}.`];
  if (formerVersions.length > 0) facts.push(`Also served as ${formerVersions.map(code).join(', ')}.`);

  const parts = [`# ${kind}\n`, `${facts.join(' ')}\n`];
  if (spec.description) parts.push(`${prose(spec.description)}\n`);
  parts.push('## Spec\n', specTable(fieldsOf(spec)));
  if (status) parts.push('## Status\n', statusTable(fieldsOf(jsonSchemaOf(status))));
  return parts.join('\n');
}
