// The parser passes over comments, but says where each scalar is. A `#` anywhere else starts one.
import type { Path } from '@trivet/core';
import { EVENT_ID, type Event, getScalarValue } from 'js-yaml';
import { lineCounter } from './error.js';
import { MAX_EXPANSION, MAX_REPARSED } from './limits.js';
import { split } from './split.js';
import { parseSyntax } from './syntax.js';

/** A comment, and the field or item that it is about: the one on its line, or else the next one. */
export interface YamlComment {
  /** What follows the `#`. */
  readonly text: string;
  readonly line: number;
  /** Within the document. It is empty for a comment above the document, and absent for one below its last field. */
  readonly path: Path | undefined;
  /** The line of what it is about. */
  readonly subjectLine: number;
  /** The last field or item before it. A line that is commented out often belongs with that. */
  readonly follows: Path | undefined;
}

/** The start of a document's root, of a field or of an item. */
interface Subject {
  readonly offset: number;
  readonly path: Path;
}

interface Outline {
  readonly subjects: Subject[];
  readonly scalars: { readonly start: number; readonly end: number }[];
}

function offsetOf(event: Event): number {
  if (event.type === EVENT_ID.SCALAR) return event.valueStart;
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart;
  return 'start' in event ? event.start : -1;
}

function outlineOf(text: string, events: readonly Event[]): Outline {
  const outline: Outline = { subjects: [], scalars: [] };
  let next = 0;

  function readNode(path: Path, isSubject: boolean): void {
    const event = events[next++] as Event;
    const offset = offsetOf(event);
    if (isSubject && offset >= 0) outline.subjects.push({ offset, path });
    if (event.type === EVENT_ID.SCALAR && offset >= 0) outline.scalars.push({ start: offset, end: event.valueEnd });
    if (event.type !== EVENT_ID.MAPPING && event.type !== EVENT_ID.SEQUENCE) return;

    for (let index = 0; events[next]?.type !== EVENT_ID.POP; index++) {
      if (event.type === EVENT_ID.SEQUENCE) readNode([...path, index], true);
      else readField(path);
    }
    next++;
  }

  function readField(parent: Path): void {
    const key = events[next];
    const path = [...parent, key?.type === EVENT_ID.SCALAR ? getScalarValue(text, key) : ''];
    readNode(path, true);
    readNode(path, false);
  }

  // A document is an event that opens it, its root, and an event that closes it.
  while (next < events.length) {
    next++;
    readNode([], true);
    next++;
  }
  return outline;
}

function hashesOutside(text: string, scalars: Outline['scalars']): { text: string; offset: number }[] {
  const gapStarts = [0, ...scalars.map(({ end }) => end)];
  return gapStarts.flatMap((start, index) => {
    const gap = text.slice(start, scalars[index]?.start);
    const matches = [...gap.matchAll(/(?<!\S)#([^\n]*)/g)];
    return matches.map((match) => ({ text: match[1] ?? '', offset: start + match.index }));
  });
}

function commentsOf(text: string, events: readonly Event[], firstLine: number): YamlComment[] {
  const { subjects, scalars } = outlineOf(text, events);
  const lineOfSubject = lineCounter(text, firstLine);
  const lineOfComment = lineCounter(text, firstLine);
  const placed = subjects.map((subject) => ({ ...subject, line: lineOfSubject(subject.offset) }));

  let next = 0;
  return hashesOutside(text, scalars).map((comment) => {
    const line = lineOfComment(comment.offset);
    while ((placed[next]?.offset ?? Number.POSITIVE_INFINITY) < comment.offset) next++;
    const previous = placed[next - 1];
    const subject = previous?.line === line ? previous : placed[next];
    return {
      text: comment.text,
      line,
      path: subject?.path,
      subjectLine: subject?.line ?? line,
      follows: previous?.path,
    };
  });
}

/**
 * The comments in a YAML file, in their order.
 *
 * @example
 * ```ts
 * import { parseComments } from '@trivet/manifests';
 *
 * console.log(parseComments('spec:\n  replicas: 3 # one for each zone')[0]?.path); // ['spec', 'replicas']
 * ```
 */
export function parseComments(input: string | Uint8Array, file = 'YAML'): YamlComment[] {
  const budget = { expansion: MAX_EXPANSION, reparsed: MAX_REPARSED };
  const chunks = split(input, file).filter(({ json }) => !json);
  return chunks.flatMap((chunk) => {
    const { text, events } = parseSyntax(chunk, budget);
    return commentsOf(text, events, chunk.firstLine);
  });
}
