import { formatPath } from '@trivet/core/data';
import type { Variation } from '../program/variant.js';
import { type Rendering, unsteady } from '../rendering.js';
import { type Slot, type Values, valuesIn } from './slots.js';

/** Values for all slots from one real rendering, so that they fit together. */
export function draw(rendering: Rendering, variation?: Variation): Values {
  const slots = rendering.slots();
  if (slots.length === 0) return new Map();
  const real = rendering.real(variation);
  const valuesOf = (slot: Slot): string[] => {
    const values = valuesIn(slot, real[slot.index]?.manifest);
    if (values) return values;
    throw unsteady(`${formatPath(slot.path)} in ${real[slot.index]?.file} in a way that cannot be kept`);
  };
  return new Map(slots.map((slot) => [slot, valuesOf(slot)]));
}
