import type { MadeUp, MadeUpPiece } from '@trivet/core/backend';
import { type Piece, piecesIn } from './parts.js';
import type { Slot, Values } from './slots.js';

/** One piece of one slot, while its value is being decided. */
export interface Cell extends Piece {
  readonly slot: Slot;
  /** Its place among the slot's pieces. */
  readonly position: number;
  /** The value from before, if there is one and it still holds. */
  kept: string | undefined;
}

export function cellsOf(slot: Slot): Cell[] {
  return piecesIn(slot.parts).map((piece, position) => ({ ...piece, slot, position, kept: undefined }));
}

export const valueIn = (values: Values, { slot, position }: Cell): string => values.get(slot)?.[position] ?? '';

/** Gives the cells of one slot what they had. Those that still have their label choose first, and the rest go by order. */
export function recall(cells: readonly Cell[], remembered: readonly MadeUpPiece[]): void {
  const unused = [...remembered];
  for (const needsLabel of [true, false]) {
    for (const cell of cells.filter(({ kept }) => kept === undefined)) {
      const fits = ({ standIn, label }: MadeUpPiece): boolean =>
        standIn === cell.standIn && (!needsLabel || label === cell.label);
      const index = unused.findIndex(fits);
      if (index >= 0) cell.kept = unused.splice(index, 1)[0]?.value;
    }
  }
}

/** What is to be remembered of these values. */
export function memoryOf(values: Values): MadeUp {
  const entries = [...values].map(([slot, texts]) => {
    const pieces = piecesIn(slot.parts).map((piece, position) => ({ ...piece, value: texts[position] ?? '' }));
    return [slot.key, pieces];
  });
  return Object.fromEntries(entries);
}
