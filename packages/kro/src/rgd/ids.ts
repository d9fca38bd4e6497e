import { uniqueName } from '@trivet/core';
import type { Declaration } from '@trivet/core/backend';

const RESERVED = new Set(
  `apiVersion context dependency dependencies each externalRef externalRefs externalReference externalReferences graph graphengine
  instance item items kind kro metadata namespace object resource resources resourcegraphdefinition
  resourceGraphDefinition root runtime schema self serviceAccountName spec status this variables vars version
  true false null in as break const continue else for function if import let loop package return var void while
  bool bytes double duration dyn int list map string timestamp type uint
  base64 cel cidr format hash ip json lists maps math optional quantity random semver sets strings url`.split(/\s+/),
);

export const isReserved = (name: string): boolean => RESERVED.has(name);

export const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

function camel(text: string): string {
  const [first = '', ...rest] = text.match(/[A-Za-z0-9]+/g) ?? [];
  return first.replace(/^[A-Z]+(?=[A-Z][a-z]|$)|^[A-Z]/, (start) => start.toLowerCase()) + rest.map(capital).join('');
}

/**
 * A legal kro id for each declaration: its id in camel case, with its kind added if that is reserved or starts with a
 * digit, and a hash if two would be the same. kro stores these in labels, so the rule must never change.
 */
export function kroIds(declarations: readonly Declaration[]): Map<string, string> {
  const wanted = declarations.map((declaration): [string, string] => {
    const name = camel(declaration.id);
    const kind = declaration.role === 'extension' ? 'extension' : declaration.type.kind;
    const legal = /^[a-z]/.test(name) ? (isReserved(name) ? name + kind : name) : camel(`${kind} ${name}`);
    return [declaration.id, isReserved(legal) ? `${legal}Resource` : legal];
  });
  const counts = new Map<string, number>();
  for (const [, name] of wanted) counts.set(name, (counts.get(name) ?? 0) + 1);
  const isFit = (id: string, name: string): boolean => name.length <= 63 && (counts.get(name) === 1 || id === name);
  return new Map(
    wanted.map(([id, name]) => [id, isFit(id, name) ? name : name.slice(0, 55) + capital(uniqueName(id).slice(-8))]),
  );
}
