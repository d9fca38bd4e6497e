import { call, type Expr, literal, template } from '@trivet/tracking';

const lowerCase = (step: unknown): string => String(step).toLowerCase();

function lower(step: Expr): Expr {
  if (step.kind === 'literal') return literal(lowerCase(step.value));
  return step.kind === 'template' ? template(step.parts.map(lower)) : call('nameStep', lowerCase, [step]);
}

/** The instance's name and the id path, joined by dashes and in lower case. */
export const defaultName = (instance: Expr, steps: readonly Expr[]): Expr =>
  steps.reduce((name, step) => template([name, literal('-'), lower(step)]), instance);
