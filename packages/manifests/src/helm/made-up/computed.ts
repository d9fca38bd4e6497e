// A chart may compute something from a password that it made up, such as a hash for a server's configuration. If that is
// new while the password is kept, a real rendering has the hash of a password that nobody will ever see. So the chart is
// rendered once more, with the calls that made the kept values pinned to them.
import type { Rendering } from '../rendering.js';
import { type Cell, valueIn } from './cells.js';
import { draw } from './draw.js';
import { type Values, valuesIn } from './slots.js';
import { callNumberIn, familyOf, isRandomText, NUMBERED, pinning } from './stand-ins.js';

export const isComputed = ({ standIn, slot }: Cell): boolean =>
  !slot.isChecksum && !isRandomText(standIn) && !familyOf(standIn);

export interface Pinned {
  readonly values: Values;
  /** False if a kept value comes from a call that makes several, as in a loop. Those would all become the same. */
  readonly isComplete: boolean;
}

/** `fresh` is any real rendering. */
export function drawPinned(rendering: Rendering, cells: readonly Cell[], fresh: Values): Pinned {
  const numbered = rendering.real(NUMBERED);
  const byCall = new Map<number | undefined, Cell[]>();
  for (const cell of cells.filter(({ standIn }) => isRandomText(standIn))) {
    const text = valuesIn(cell.slot, numbered[cell.slot.index]?.manifest)?.[cell.position];
    const call = callNumberIn(text ?? '');
    byCall.set(call, [...(byCall.get(call) ?? []), cell]);
  }

  const pins = new Map<number, string>();
  let isComplete = true;
  for (const [call, made] of byCall) {
    const kept = made.find((cell) => cell.kept !== undefined)?.kept;
    if (kept === undefined) continue;
    const makesOne = new Set(made.map((cell) => valueIn(fresh, cell))).size === 1;
    if (call !== undefined && makesOne) pins.set(call, kept);
    else isComplete = false;
  }
  return { values: pins.size > 0 ? draw(rendering, pinning(pins)) : fresh, isComplete };
}
