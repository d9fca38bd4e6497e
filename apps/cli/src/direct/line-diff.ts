// The shortest diff takes time in the square of the number of changed lines: half a minute for 10,000. So, as in a
// patience diff, the texts are first cut at the lines that each has exactly once, and only the pieces get that search.
import { diffArrays } from 'diff';

export interface Line {
  readonly sign: ' ' | '-' | '+';
  readonly text: string;
}

/** A piece that takes more edits than this is shown as removed and added whole. */
const MOST_EDITS = 200;

const CONTEXT = 3;

/** The place of one line in the old text and in the new. */
type Pair = readonly [from: number, to: number];

/** The place of each line, or -1 if it stands more than once. */
function placesOf(lines: readonly string[]): Map<string, number> {
  const places = new Map<string, number>();
  for (const [index, line] of lines.entries()) places.set(line, places.has(line) ? -1 : index);
  return places;
}

/** The most pairs that are in order in the new text too. They must be given in the order of the old. */
function inOrder(pairs: readonly Pair[]): Pair[] {
  interface Run {
    readonly last: Pair;
    readonly rest: Run | undefined;
  }
  /** For each length, the run of that length which ends earliest. */
  const best: Run[] = [];
  for (const pair of pairs) {
    let [low, high] = [0, best.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((best[middle] as Run).last[1] < pair[1]) low = middle + 1;
      else high = middle;
    }
    best[low] = { last: pair, rest: best[low - 1] };
  }
  const longest: Pair[] = [];
  for (let run = best.at(-1); run; run = run.rest) longest.push(run.last);
  return longest.reverse();
}

function anchorsOf(from: readonly string[], to: readonly string[]): Pair[] {
  const inNew = placesOf(to);
  const pairs = [...placesOf(from)].map(([line, index]): Pair => [index, inNew.get(line) ?? -1]);
  return inOrder(pairs.filter((pair) => !pair.includes(-1)));
}

const signed = (sign: Line['sign'], texts: readonly string[]): Line[] => texts.map((text) => ({ sign, text }));

function diffPiece(from: string[], to: string[]): Line[] {
  const inNew = new Set(to);
  const isAlike = from.some((line) => inNew.has(line));
  const changes = isAlike ? diffArrays(from, to, { maxEditLength: MOST_EDITS }) : undefined;
  if (!changes) return [...signed('-', from), ...signed('+', to)];
  return changes.flatMap(({ added, removed, value }) => signed(added ? '+' : removed ? '-' : ' ', value));
}

/** Every line of both texts, in order, each kept, removed or added. */
export function diffLines(from: readonly string[], to: readonly string[]): Line[] {
  const pieces: Line[][] = [];
  let [fromStart, toStart] = [0, 0];
  for (const [fromEnd, toEnd] of [...anchorsOf(from, to), [from.length, to.length] as const]) {
    pieces.push(diffPiece(from.slice(fromStart, fromEnd), to.slice(toStart, toEnd)));
    pieces.push(signed(' ', from.slice(fromEnd, fromEnd + 1)));
    [fromStart, toStart] = [fromEnd + 1, toEnd + 1];
  }
  return pieces.flat();
}

/** The runs of changed lines, each with a few unchanged ones around it. */
export function hunksOf(lines: readonly Line[]): Line[][] {
  const ranges: { start: number; end: number }[] = [];
  for (const [index, { sign }] of lines.entries()) {
    if (sign === ' ') continue;
    const [start, end] = [Math.max(index - CONTEXT, 0), index + CONTEXT + 1];
    const last = ranges.at(-1);
    if (last && start <= last.end) last.end = end;
    else ranges.push({ start, end });
  }
  return ranges.map(({ start, end }) => lines.slice(start, end));
}
