// Writes one call for each object.
import { isBuiltIn, isSecretKind } from '@trivet/core/kubernetes';
import { pathKey, remark } from '../code/comments.js';
import { literalOf, templateOf } from '../code/literals.js';
import { describe, isSecretValue, SECRET_MAPS } from '../read.js';
import { type Factory, factoryOf, misfitOf } from './factories.js';
import { hookOf, isKept } from './helm.js';
import { fieldsIn, type Item } from './item.js';
import type { LabelConstants } from './labels.js';
import { type Reference, References } from './references.js';
import { type Secrets, secretMapsOf } from './secrets.js';

/** What the calls have in common. */
export interface Shared {
  readonly labels: LabelConstants;
  /** The variable of each namespace that is named once. */
  readonly namespaces: ReadonlyMap<unknown, string>;
  readonly secrets: Secrets;
}

const targetsOf = (reference: Reference): Item[] => reference.filter((piece) => typeof piece !== 'string');

function codeOf(reference: Reference): string {
  const pieces = reference.map((piece) =>
    typeof piece === 'string' ? piece : { code: `${piece.variable}.metadata.name` },
  );
  const [first] = pieces;
  return typeof first === 'object' ? first.code : templateOf(pieces);
}

export class Body {
  /** The typed factories that it calls. */
  readonly factories = new Set<Factory>();
  /** The objects that stay a plain `resource`. */
  readonly untyped: Item[] = [];
  readonly notes: string[] = [];
  readonly #references: References;
  readonly #started = new Set<Item>();
  readonly #referred = new Set<Item>();
  /** In the order of the input, except that an object comes before those that refer to it. */
  readonly #calls = new Map<Item, { above: string; call: string }>();

  constructor(
    items: readonly Item[],
    private readonly shared: Shared,
  ) {
    this.#references = new References(items);
    for (const item of items) this.#write(item);
  }

  get statements(): string[] {
    return [...this.#calls].map(([item, { above, call }]) => {
      const declaration = this.#referred.has(item) ? `const ${item.variable} = ` : '';
      return `${above}${declaration}${call};`;
    });
  }

  #write(item: Item): void {
    if (this.#started.has(item)) return;
    this.#started.add(item);
    const substitutes = this.#substitutesIn(item);
    const { apiVersion, kind, metadata, ...rest } = item.object;
    const fields: Record<string, unknown> = { metadata, ...rest };
    this.#moveSecretValues(item, fields, substitutes);

    const factory = this.#factoryFor(item);
    if (factory) this.factories.add(factory);
    else this.untyped.push(item);
    const manifest = literalOf(factory ? fields : { apiVersion, kind, ...fields }, {
      comments: item.comments,
      substitute: (path) => substitutes.get(pathKey(path)),
    });

    const options = isKept(item) ? ', { keep: true }' : '';
    const call = `${factory?.name ?? 'resource'}('${item.id}', ${manifest}${options})`;
    const hook = hookOf(item);
    const warning = hook ? remark(`This was a Helm hook (${hook}). Now it is deployed with the rest.`).trimStart() : '';
    this.#calls.set(item, { above: item.comments.take() + warning, call });
  }

  /** The code that stands in the place of a value, by `pathKey`. */
  #substitutesIn(item: Item): Map<string, string> {
    const substitutes = new Map<string, string>();
    for (const field of fieldsIn(item.object)) {
      if (isSecretValue(item, field.path)) continue;
      const reference = this.#references.at(field, item);
      const namespace = field.place.endsWith('.namespace') ? this.shared.namespaces.get(field.value) : undefined;
      const code = reference ? this.#refer(reference) : (namespace ?? this.shared.labels.at(field));
      if (code) substitutes.set(pathKey(field.path), code);
    }
    return substitutes;
  }

  /** Of two objects that name each other, the one that is written first keeps the name as text. */
  #refer(reference: Reference): string | undefined {
    const targets = targetsOf(reference);
    for (const target of targets) this.#write(target);
    if (!targets.every((target) => this.#calls.has(target))) return undefined;
    for (const target of targets) this.#referred.add(target);
    return codeOf(reference);
  }

  #moveSecretValues(item: Item, fields: Record<string, unknown>, substitutes: Map<string, string>): void {
    if (!isSecretKind(item.object)) return;
    const values = this.shared.secrets.get(item) ?? [];
    for (const map of SECRET_MAPS) delete fields[map];
    for (const [map, code] of secretMapsOf(item, values)) {
      fields[map] = {};
      substitutes.set(pathKey([map]), code);
    }
    // People write a value in plain text beside its base64.
    const dropped = SECRET_MAPS.map((map) => item.comments.take([map])).join('');
    if (dropped) this.notes.push(`The comments among the values of the ${describe(item)} are left out.`);
  }

  #factoryFor(item: Item): Factory | undefined {
    const factory = factoryOf(item.object);
    if (!factory && !isBuiltIn(item.object.apiVersion)) return undefined;
    const unknown = `Kubernetes has no such stable kind in ${item.object.apiVersion}`;
    const misfit = factory ? misfitOf(item.object, factory.info.schema?.()) : unknown;
    if (!misfit) return factory;
    this.notes.push(`${item.file}:${item.line}: the ${describe(item)} stays a plain resource, as ${misfit}.`);
    return undefined;
  }
}
