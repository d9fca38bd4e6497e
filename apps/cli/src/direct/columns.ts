// Fits the live view's rows into a terminal. What happened, and why, matter most, so the names give way.
type Cells = Readonly<Record<'id' | 'object' | 'change' | 'reason', string>>;
type Widths = Readonly<Record<'id' | 'object' | 'change', number>>;

/** The spaces between the four columns. */
const GAPS = 6;
/** Fewer characters would tell nothing. */
const SHORTEST_NAME = 16;

export function columnWidths(rows: readonly Cells[], columns: number): Widths {
  const widest = (column: keyof Cells): number => Math.max(0, ...rows.map((row) => row[column].length));
  const change = widest('change');
  const forNames = Math.max(columns - GAPS - change - widest('reason'), 2 * SHORTEST_NAME);
  // Each has half, and whatever the other leaves.
  const object = Math.min(widest('object'), Math.max(Math.floor(forNames / 2), forNames - widest('id')));
  const id = Math.min(widest('id'), forNames - object);
  return { id, object, change };
}

/** Pads a name, or takes out its middle: the ids of one chart start alike, and differ at the end. */
export function fit(name: string, width: number): string {
  if (name.length <= width) return name.padEnd(width);
  const head = Math.floor((width - 1) / 3);
  const tail = width - 1 - head;
  return `${name.slice(0, head)}…${name.slice(-tail)}`;
}
