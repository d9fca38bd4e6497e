import { type Binding, birthOf, isPending } from '@trivet/tracking';
import { type Cell, setState, stateOf } from './cells.js';
import { checkChangeable, shapes } from './contents.js';

interface Entry {
  readonly cell: Cell;
  readonly birth: number;
  undo(): void;
}

/** Where the journal stood when some code was entered, and the run's clock then. */
export interface Mark {
  readonly position: number;
  readonly time: number;
}

const PROBE = Symbol('probe');

/** Two bindings are the same variable if a value that is written through one shows through the other. */
function isSameVariable(a: Binding, b: Binding): boolean {
  if (a.name !== b.name || a.birth !== b.birth) return false;
  const value = a.read();
  try {
    a.write(PROBE);
  } catch {
    // It is a constant, and so never changed.
    return false;
  }
  const isSame = b.read() === PROBE;
  a.write(value);
  return isSame;
}

const isSameCell = (a: Cell, b: Cell): boolean =>
  'binding' in a ? 'binding' in b && isSameVariable(a.binding, b.binding) : 'target' in b && a.target === b.target;

/** The way back from a change of one field, which costs less than saving the whole object. */
function undoOfField(target: object, key: PropertyKey): () => void {
  const before = Object.getOwnPropertyDescriptor(target, key);
  return () => (before ? Reflect.defineProperty(target, key, before) : Reflect.deleteProperty(target, key));
}

function undoOf(cell: Cell): () => void {
  const before = stateOf(cell);
  return () => setState(cell, before);
}

/** Every change that lifted code has made to something older than the code that is running, with the way back. */
export class Journal {
  private readonly entries: Entry[] = [];
  /** When the innermost code began that may have to be taken back. Whatever is younger goes with it anyway. */
  since = 0;

  get position(): number {
    return this.entries.length;
  }

  willAssign(binding: Binding): void {
    if (binding.birth >= this.since) return;
    const cell = { binding };
    this.entries.push({ cell, birth: binding.birth, undo: undoOf(cell) });
  }

  willChange(target: unknown, key?: PropertyKey): void {
    checkChangeable(target);
    const birth = birthOf(target);
    if (birth >= this.since) return;
    const cell = { target };
    const isOneField = key !== undefined && !isPending(target) && !shapes.has(target);
    this.entries.push({ cell, birth, undo: isOneField ? undoOfField(target, key) : undoOf(cell) });
  }

  /** The cells from before `mark` that were changed after it. One that is in `known` is given as it is there. */
  changedSince({ position, time }: Mark, known: Cell[]): Cell[] {
    const changed = new Set<Cell>();
    for (const { cell, birth } of this.entries.slice(position)) {
      if (birth >= time) continue;
      const earlier = known.find((other) => isSameCell(other, cell));
      if (!earlier) known.push(cell);
      changed.add(earlier ?? cell);
    }
    return [...changed];
  }

  /** Takes back the changes since `mark`. What was made after it stays as it is, since a result may hold it. */
  undo({ position, time }: Mark): void {
    for (const { birth, undo } of this.entries.splice(position).reverse()) if (birth < time) undo();
  }

  /** Notes a change to `cell` that the host itself is about to make. */
  willSet(cell: Cell): void {
    const birth = 'binding' in cell ? cell.binding.birth : birthOf(cell.target);
    if (birth < this.since) this.entries.push({ cell, birth, undo: undoOf(cell) });
  }
}
