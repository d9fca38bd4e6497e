import { type Path, valueAt } from '@trivet/tracking';
import type { Typed } from '../identity.js';
import { type Found, fieldsAt } from './fields-at.js';
import { IN_POD } from './quantity-fields.js';
import { rowOf } from './table.js';

/** As the server parses one: it takes even a bare `Gi` for zero, but no empty text. */
const QUANTITY = /^(?!$)([+-]?\d*\.?\d*)([numkMGTPE]|[KMGTPE]i|[eE][+-]?\d+)?$/;

const isQuantity = (value: unknown): boolean =>
  typeof value === 'number' || (typeof value === 'string' && QUANTITY.test(value.trim()));

/** The fields of a built-in object that should hold a quantity. */
export function quantitiesIn(manifest: Typed): Found[] {
  const { pod, quantities = [] } = rowOf(manifest);
  const inPod = pod && valueAt(manifest, pod) ? IN_POD.map((place) => `${pod.join('.')}.${place}`) : [];
  return [...inPod, ...quantities].flatMap((place) => fieldsAt(manifest, place));
}

/** The number that a quantity stands for, to the thousandth that the server keeps. NaN for anything else. */
export function amountOf(quantity: unknown): number {
  const [, digits, suffix = ''] = QUANTITY.exec(String(quantity).trim()) ?? [];
  const scaled = Number(digits) * factorOf(suffix);
  // 1.1 times 1000 is a hair over 1100, which must not be rounded up.
  return Math.ceil(Number((scaled * 1000).toPrecision(15))) / 1000;
}

function factorOf(suffix: string): number {
  if (suffix === '') return 1;
  if (suffix.endsWith('i')) return 1024 ** ('KMGTPE'.indexOf(suffix.charAt(0)) + 1);
  if (suffix.length > 1) return 10 ** Number(suffix.slice(1));
  return 1000 ** ('num kMGTPE'.indexOf(suffix) - 3);
}

/**
 * The fields of a built-in object that should hold a quantity, such as `512Mi`, and hold something else. The server
 * refuses those with a regular expression, and names no field.
 */
export function badQuantitiesIn(manifest: Typed): Path[] {
  const bad = quantitiesIn(manifest).filter(({ value }) => !isQuantity(value));
  return bad.map(({ path }) => path);
}
