import type { Schema } from './schema.js';
import { docComment, namer, pascalCase, propertyKey, quote } from './text.js';

const SCALARS = new Map([
  ['string', 'string'],
  ['integer', 'number'],
  ['number', 'number'],
  ['boolean', 'boolean'],
]);

/** Writes the type declarations of one module. A nested object becomes an interface named after its path. */
export class TypeWriter {
  readonly #declarations: string[] = [];
  readonly #references: ReadonlyMap<string, string>;
  /** Takes a type name that is still free. */
  readonly claim: (wanted: string) => string;

  /** @param references The type name of each shared definition. */
  constructor(references: ReadonlyMap<string, string>) {
    this.#references = references;
    this.claim = namer(references.values());
  }

  declare(name: string, schema: Schema): void {
    if (schema.properties) this.#interface(name, schema);
    else this.#add(schema, () => `export type ${name} = ${this.#type(schema, name)};`);
  }

  /** Declares a kind twice: as the server returns it, and as it is written. Returns the name of the latter. */
  declareKind(name: string, schema: Schema): string {
    const body = this.claim(`${name}Body`);
    const fields = Object.entries(schema.properties ?? {});
    const written = ([field]: [string, Schema]): boolean => !['apiVersion', 'kind', 'status'].includes(field);
    const properties = Object.fromEntries(fields.filter((field) => !written(field)));
    this.#interface(name, { description: schema.description, properties }, name, ` extends ${body}`);
    const required = schema.required?.filter((field) => field !== 'metadata');
    const description = `The fields of {@link ${name}} that a composition writes.`;
    const rest = {
      ...schema,
      description: undefined,
      required,
      properties: Object.fromEntries(fields.filter(written)),
    };
    this.#declarations.push(`/** ${description} */`);
    this.#interface(body, rest, name);
    return body;
  }

  toString(): string {
    return this.#declarations.map((text) => (text.endsWith('*/') ? text : `${text}\n`)).join('\n');
  }

  #add({ description }: Schema, write: () => string): void {
    // The place is taken first, so that a type comes before those that it uses.
    const index = this.#declarations.push('') - 1;
    this.#declarations[index] = [...docComment(description), write()].join('\n');
  }

  #interface(name: string, schema: Schema, path = name, heritage = ''): void {
    this.#add(schema, () => {
      const lines = Object.entries(schema.properties ?? {}).flatMap(([field, property]) => {
        const type = this.#type(property, path + (pascalCase(field) || 'Field'));
        const optional = schema.required?.includes(field) ? '' : '?';
        return [...docComment(property.description), `${propertyKey(field)}${optional}: ${type};`];
      });
      if (schema['x-kubernetes-preserve-unknown-fields']) lines.push('[field: string]: unknown;');
      else if (lines.length === 0) lines.push('[field: string]: never;');
      return [`export interface ${name}${heritage} {`, ...lines.map((line) => `  ${line}`), '}'].join('\n');
    });
  }

  #type(schema: Schema, path: string): string {
    return this.#present(schema, path) + (schema.nullable ? ' | null' : '');
  }

  #present(schema: Schema, path: string): string {
    if (schema.$ref) return this.#references.get(schema.$ref) ?? 'unknown';
    if (schema['x-kubernetes-int-or-string']) return 'number | string';
    if (schema.items) {
      const item = this.#type(schema.items, path);
      return item.includes(' | ') ? `(${item})[]` : `${item}[]`;
    }
    if (schema.properties) {
      const name = this.claim(path);
      this.#interface(name, { ...schema, description: undefined });
      return name;
    }
    if (schema.type === 'object') return `{ [key: string]: ${this.#type(schema.additionalProperties ?? {}, path)} }`;
    const scalar = SCALARS.get(schema.type ?? '') ?? 'unknown';
    const literals = (schema.enum ?? [])
      .filter((value) => typeof value === scalar)
      .map((value) => (typeof value === 'string' ? quote(value) : String(value)));
    return literals.length > 0 ? [...new Set(literals)].join(' | ') : scalar;
  }
}
