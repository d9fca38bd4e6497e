import { type Path, valueAt } from '@trivet/tracking';
import type { Typed } from '../identity.js';
import { fieldsAt } from './fields-at.js';
import { IN_POD } from './quantity-fields.js';
import { rowOf } from './table.js';

/** As the server parses one: it takes even a bare `Gi` for zero, but no empty text. */
const QUANTITY = /^(?!$)[+-]?\d*\.?\d*(?:[numkMGTPE]|[KMGTPE]i|[eE][+-]?\d+)?$/;

const isQuantity = (value: unknown): boolean =>
  typeof value === 'number' || (typeof value === 'string' && QUANTITY.test(value.trim()));

/**
 * The fields of a built-in object that should hold a quantity, such as `512Mi`, and hold something else. The server
 * refuses those with a regular expression, and names no field.
 */
export function badQuantitiesIn(manifest: Typed): Path[] {
  const { pod, quantities = [] } = rowOf(manifest);
  const inPod = pod && valueAt(manifest, pod) ? IN_POD.map((place) => `${pod.join('.')}.${place}`) : [];
  const found = [...inPod, ...quantities].flatMap((place) => fieldsAt(manifest, place));
  return found.filter(({ value }) => !isQuantity(value)).map(({ path }) => path);
}
