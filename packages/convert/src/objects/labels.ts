// Names each set of labels that is used more than once. A set that contains another is written with a spread of it.
import { isPlainObject } from '@trivet/core/data';
import { fieldOf, objectOf, textOf } from '../code/literals.js';
import type { Names } from '../code/names.js';
import { countsOf } from './counts.js';
import { type Field, fieldsIn, type Item } from './item.js';

type Labels = Readonly<Record<string, string>>;

interface Use {
  readonly item: Item;
  readonly place: string;
}

interface Constant {
  readonly name: string;
  readonly labels: Labels;
}

const LABEL_PLACES = /(^|\.)metadata\.labels$|\.matchLabels$|^spec\.selector$/;

const isSelector = ({ place }: Use): boolean => !place.endsWith('metadata.labels');
const isOfObject = ({ place }: Use): boolean => place === 'metadata.labels';
const keyOf = (labels: Labels): string => JSON.stringify(Object.entries(labels).sort());
const sizeOf = (labels: Labels): number => Object.keys(labels).length;
const contains = (whole: Labels, part: Labels): boolean =>
  Object.entries(part).every(([key, value]) => whole[key] === value);

function labelsAt({ place, value }: Field): Labels | undefined {
  if (!LABEL_PLACES.test(place) || !isPlainObject(value)) return undefined;
  const values = Object.values(value);
  return values.length > 0 && values.every((each) => typeof each === 'string') ? (value as Labels) : undefined;
}

/** The labels that most of these sets have, if they are several and are found together. */
function commonTo(sets: readonly Labels[]): Labels | undefined {
  const counts = countsOf(sets.flatMap(Object.entries).map((label) => JSON.stringify(label)));
  const frequent = [...counts].filter(([, count]) => count > sets.length / 2);
  const common: Labels = Object.fromEntries(frequent.map(([label]) => JSON.parse(label)));
  const holders = sets.filter((labels) => contains(labels, common));
  return sizeOf(common) > 1 && holders.length > 1 ? common : undefined;
}

/** Named after the object that has the plainest name among those with these labels. */
function wordsFor(uses: readonly Use[]): string[] {
  // A network policy also has the labels of its peers.
  const own = uses.filter(({ place }) => !/\.(ingress|egress|affinity)\./.test(place));
  const [stem = []] = (own.length > 0 ? own : uses).map(({ item }) => item.stem).sort((a, b) => a.length - b.length);
  if (uses.some(isOfObject)) return [...stem, 'labels'];
  return uses.some(isSelector) ? [...stem, 'selector'] : [...stem, 'pod', 'labels'];
}

export class LabelConstants {
  /** By `keyOf` their labels, the smallest first. */
  readonly #constants = new Map<string, Constant>();
  /** The keys of the sets that select something. */
  readonly #selectors = new Set<string>();

  constructor(items: readonly Item[], variables: Names) {
    const sets = new Map<string, { labels: Labels; uses: Use[] }>();
    for (const item of items) {
      for (const field of fieldsIn(item.object)) {
        const labels = labelsAt(field);
        if (!labels) continue;
        const set = sets.get(keyOf(labels)) ?? { labels, uses: [] };
        set.uses.push({ item, place: field.place });
        sets.set(keyOf(labels), set);
      }
    }

    const all = [...sets.values()];
    const repeated = all.filter(({ uses }) => uses.length > 1);
    const wanted = repeated.map(({ labels, uses }) => ({ labels, words: wordsFor(uses) }));
    const common = commonTo(all.filter(({ uses }) => !uses.some(isSelector)).map(({ labels }) => labels));
    if (common) wanted.unshift({ labels: common, words: ['common', 'labels'] });
    for (const { labels, words } of wanted.sort((a, b) => sizeOf(a.labels) - sizeOf(b.labels))) {
      if (!this.#constants.has(keyOf(labels))) {
        this.#constants.set(keyOf(labels), { name: variables.claim(words), labels });
      }
    }
    for (const [key, { uses }] of sets) if (uses.some(isSelector)) this.#selectors.add(key);
  }

  get declarations(): string[] {
    return [...this.#constants.values()].map(({ name, labels }) => `const ${name} = ${this.#compose(labels)};`);
  }

  /** The code for a field that holds labels. */
  at(field: Field): string | undefined {
    const labels = labelsAt(field);
    return labels && (this.#constants.get(keyOf(labels))?.name ?? this.#compose(labels));
  }

  /** Spreads the largest constants that fit, as long as each adds a label. */
  #compose(labels: Labels): string {
    const isPart = (part: Labels): boolean => sizeOf(part) < sizeOf(labels) && contains(labels, part);
    // A workload's selector is immutable, so no edit to other labels may reach it.
    const constants = this.#selectors.has(keyOf(labels)) ? [] : [...this.#constants.values()];
    const rest = new Map(Object.entries(labels));
    const spreads: string[] = [];
    for (const part of constants.filter((each) => isPart(each.labels)).reverse()) {
      const added = Object.keys(part.labels).filter((key) => rest.delete(key));
      if (added.length > 0) spreads.push(`...${part.name}`);
    }
    return objectOf([...spreads, ...[...rest].map(([key, value]) => fieldOf(key, textOf(value)))]);
  }
}
