import { call, type Expr, literal, template } from '@trivet/tracking';
import { OPERATIONS } from '../operations.js';

const DASH = literal('-');

const lowerCase = (step: unknown): string => String(step).toLowerCase();

function lower(step: Expr): Expr {
  if (step.kind === 'literal') return literal(lowerCase(step.value));
  return step.kind === 'template' ? template(step.parts.map(lower)) : call(OPERATIONS.nameStep, lowerCase, [step]);
}

const extend = (name: Expr, step: Expr): Expr =>
  name.kind === 'literal' && step.kind === 'literal'
    ? literal(`${name.value}-${lowerCase(step.value)}`)
    : template([name, DASH, lower(step)]);

/** The instance's name and the id path, joined by dashes and in lower case. */
export const defaultName = (instance: Expr, steps: readonly Expr[]): Expr => steps.reduce(extend, instance);
