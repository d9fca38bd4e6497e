// `self.nmae` is undefined, and undefined is left out of a manifest without a word. But `self.extra ?? 'x'` is fine, so
// the read alone is no fault: what counts is where its result goes. As undefined cannot be followed, the body runs
// again with a marker for that one read. A marker in a place where the first run had nothing shows the fault:
//
//   written                    first run       with the marker
//   { app: self.nmae }         { app: ∅ }      { app: marker }     refused
//   { app: self.nmae ?? 'x' }  { app: 'x' }    { app: marker }     fine
import { type Expr, find, here, isAbsent, pending, type Site, TrivetError } from '@trivet/tracking';
import { suggest } from '../suggest.js';
import { Recorder } from './replay.js';
import { SELF_KEYS } from './self.js';
import type { Tracer } from './tracer.js';

/** Each read costs a run of the body. */
const MOST_READS = 32;

const MARKER: Expr = { kind: 'variable', name: 'unknown key of self' };

const holdsMarker = (expr: Expr): boolean => find(expr, (node) => node === MARKER) !== undefined;

class MarkingRecorder extends Recorder {
  site: Site | undefined;

  constructor(
    first: Recorder,
    private readonly markedRead: number,
  ) {
    super(first.self);
  }

  override readUnknownSelfKey(key: string): unknown {
    const isMarked = this.unknownSelfKeys.length === this.markedRead;
    super.readUnknownSelfKey(key);
    if (!isMarked) return undefined;
    this.site = here();
    return pending(MARKER);
  }
}

function printsUndefined(expr: Expr): boolean {
  if (expr.kind === 'template') return expr.parts.some(printsUndefined);
  return expr.kind === 'literal' && String(expr.value).includes('undefined');
}

/** Whether `marked` has the marker in a place where `first` has nothing, or the word "undefined". */
function fillsGap(first: Expr | undefined, marked: Expr): boolean {
  if (!first || !holdsMarker(marked)) return false;
  if (marked.kind === 'object' && first.kind === 'object') {
    return marked.fields.some(([key, value], index) => {
      const [firstKey, firstValue] = first.fields[index] ?? [];
      if (typeof key !== 'string') return firstKey === 'undefined' && holdsMarker(key);
      return firstKey === key && fillsGap(firstValue, value);
    });
  }
  if (marked.kind === 'array' && first.kind === 'array') {
    return marked.items.some((item, index) => fillsGap(first.items[index], item));
  }
  if (marked.kind === 'template') return !isAbsent(first) && printsUndefined(first);
  return isAbsent(first) && (marked === MARKER || marked.kind === 'member');
}

/** Refuses a body that put an unknown key of `self` into what it declared. `run` runs that body again. */
export function checkSelfReads(first: Recorder, run: (tracer: Tracer) => unknown): void {
  for (const [index, key] of first.unknownSelfKeys.slice(0, MOST_READS).entries()) {
    const marked = new MarkingRecorder(first, index);
    try {
      run(marked);
    } catch {
      // The body tested the marker, as it may. What it had declared until then still counts.
    }
    if (!marked.captured.some((expr, position) => fillsGap(first.captured[position], expr))) continue;
    throw new TrivetError('unknown-field', `self has no "${key}".`, {
      fix: suggest(key, SELF_KEYS),
      site: marked.site,
    });
  }
}
