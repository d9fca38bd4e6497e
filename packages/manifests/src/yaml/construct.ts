import { isPlainObject, setField } from '@trivet/core/data';
import { EVENT_ID, type Event, getScalarValue, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { lineCounter, yamlError } from './error.js';
import { type Budget, MAX_DEPTH, NODE_WEIGHT } from './limits.js';
import { keyText, resolvePlain, type Scalar } from './scalars.js';
import type { Chunk } from './split.js';
import { parseSyntax } from './syntax.js';

/** One document of a file, with the line where its content starts. */
export interface YamlDocument {
  readonly value: unknown;
  readonly line: number;
}

interface Node {
  readonly value: Scalar | object;
  /** The size and the height with aliases expanded. */
  readonly weight: number;
  readonly height: number;
  readonly merge?: boolean;
}

/** The line where each parsed map starts. */
export const lineOf = new WeakMap<object, number>();

const TAGGED_TYPES = new Map([
  ['int', ['bigint']],
  ['float', ['bigint', 'number']],
  ['bool', ['boolean']],
  ['null', ['object']],
]);

/** Builds JSON values as kubectl does: a later key replaces an earlier one, even if it comes from a merge. */
export function construct(chunk: Chunk, budget: Budget): YamlDocument[] {
  const { text, events } = parseSyntax(chunk, budget);
  const lineAt = lineCounter(text, chunk.firstLine);
  const anchors = new Map<string, Node | 'open'>();
  let next = 0;
  let offset = 0;

  function refuse(problem: string, fix: string): never {
    throw yamlError({ file: chunk.file, line: lineAt(offset) }, problem, fix);
  }

  function scalar(event: ScalarEvent): Node {
    const source = getScalarValue(text, event);
    const node = { weight: NODE_WEIGHT + source.length, height: 0 };
    const quoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
    const separator = quoted ? /\s[\u2028\u2029]|[\u2028\u2029]\s/ : /[\u2028\u2029]/;
    if (!chunk.json && separator.test(text.slice(event.valueStart, event.valueEnd))) {
      refuse('kubectl takes U+2028 or U+2029 here for a line break', 'Remove it, or write "\\u2028" in double quotes.');
    }
    if (event.tagStart < 0) {
      if (event.style !== SCALAR_STYLE.PLAIN) return { ...node, value: source };
      return { ...node, value: resolvePlain(source), merge: source === '<<' };
    }
    const tag = /^!(?:!|<tag:yaml\.org,2002:)(\w+)/.exec(text.slice(event.tagStart, event.tagEnd))?.[1] ?? '';
    if (tag === 'binary') return { ...node, value: Buffer.from(source, 'base64').toString() };
    const types = TAGGED_TYPES.get(tag);
    if (!types) return { ...node, value: source, merge: tag === 'merge' };
    const value = resolvePlain(source);
    if (!types.includes(typeof value)) refuse(`the value is not a !!${tag}`, 'Remove the tag.');
    return { ...node, value: tag === 'float' ? Number(value) : value };
  }

  function json({ value }: Node, key?: string): unknown {
    if (typeof value === 'bigint') {
      // The bounds in a CRD's schema are floats on the server too.
      if (String(Number(value)) === String(value) || key === 'maximum' || key === 'minimum') return Number(value);
      refuse('this integer has more digits than JavaScript can hold', 'Quote it, or use a number below 2^53.');
    }
    if (typeof value !== 'number') return value;
    if (!Number.isFinite(value)) refuse('JSON has no infinity or NaN', 'Quote the value if it is text.');
    return value + 0;
  }

  function collection(value: unknown[] | Record<string, unknown>): Node {
    let weight = NODE_WEIGHT;
    let height = 1;
    const child = (): Node => {
      const node = read();
      weight += node.weight;
      height = Math.max(height, node.height + 1);
      return node;
    };
    if (isPlainObject(value)) lineOf.set(value, lineAt(offset));
    while (events[next]?.type !== EVENT_ID.POP) {
      if (Array.isArray(value)) value.push(json(child()));
      else pair(value, child);
    }
    next++;
    if (height > MAX_DEPTH) refuse('the document is nested too deeply', `Nest at most ${MAX_DEPTH} levels.`);
    return { value, weight, height };
  }

  function pair(map: Record<string, unknown>, child: () => Node): void {
    const key = child();
    if (typeof key.value === 'object') {
      const template = 'If this is a template, render it first. Otherwise quote the text.';
      refuse('a key must be text, a number or a boolean', key.value === null ? 'Quote the key.' : template);
    }
    if (!key.merge) {
      const name = keyText(key.value);
      setField(map, name, json(child(), name));
      return;
    }
    for (const source of [child().value].flat().reverse()) {
      if (!isPlainObject(source)) refuse('`<<` merges a map or a list of maps', 'Quote "<<" if it is an ordinary key.');
      for (const [name, value] of Object.entries(source)) setField(map, name, value);
    }
  }

  function alias(name: string): Node {
    const node = anchors.get(name);
    if (!node) refuse('no anchor of this name comes before the alias', 'Quote the value if it is text with a `*`.');
    if (node === 'open') refuse('the alias is inside its own anchor', 'Write the value out.');
    budget.expansion -= node.weight;
    if (budget.expansion < 0) refuse('aliases expand to too much data', 'Use fewer aliases, or split the file.');
    return { ...node, value: structuredClone(node.value), merge: false };
  }

  function read(): Node {
    const event: Event | undefined = events[next++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) throw new Error('Expected a node');
    const anchor = text.slice(event.anchorStart, event.anchorEnd);
    offset = Math.max(offset, event.anchorStart);
    if (event.type === EVENT_ID.ALIAS) return alias(anchor);
    offset = Math.max(offset, event.type === EVENT_ID.SCALAR ? event.valueStart : event.start);
    if (anchor) anchors.set(anchor, 'open');
    const node = event.type === EVENT_ID.SCALAR ? scalar(event) : collection(event.type === EVENT_ID.MAPPING ? {} : []);
    if (anchor && anchors.get(anchor) === 'open') anchors.set(anchor, node);
    return node;
  }

  const documents: YamlDocument[] = [];
  while (next < events.length) {
    next++;
    const first = events[next];
    const start = first && 'start' in first ? first.start : undefined;
    const line = start === undefined ? undefined : lineAt(start);
    const value = json(read());
    documents.push({ value, line: line ?? lineAt(offset) });
    next++;
  }
  return documents;
}
