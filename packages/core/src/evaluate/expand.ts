import { type Expr, TrivetError } from '@trivet/tracking';
import { checkKey } from '../authoring/structure.js';
import { encodeStep } from '../identity.js';
import type { Declaration } from '../model.js';
import { type Evaluation, isMissing } from './expression.js';

/** One way through a declaration's conditions and lists. */
export interface Branch {
  readonly state: 'included' | 'excluded' | 'undecided';
  readonly evaluation: Evaluation;
}

/** Goes through the frames of `declaration`. A list whose item is already bound stays at that item. */
export function* expand(declaration: Declaration, evaluation: Evaluation, depth = 0): Generator<Branch> {
  const frame = declaration.frames[depth];
  if (!frame) {
    yield { state: 'included', evaluation };
  } else if (frame.kind === 'when') {
    const test = evaluation.of(frame.test);
    if (isMissing(test)) yield { state: 'undecided', evaluation };
    else if (test) yield* expand(declaration, evaluation, depth + 1);
    else yield { state: 'excluded', evaluation };
  } else if (evaluation.bindings.has(frame.variable)) {
    yield* expand(declaration, evaluation, depth + 1);
  } else {
    const list = evaluation.list(frame.list);
    if (isMissing(list)) yield { state: 'undecided', evaluation };
    else for (const item of list) yield* expand(declaration, evaluation.bind(frame.variable, item), depth + 1);
  }
}

/** The steps of a member's id. A step is `undefined` while it is not known. */
export function stepsOf({ steps, frames }: Declaration, evaluation: Evaluation): (string | undefined)[] {
  const isBound = frames.every((frame) => frame.kind === 'when' || evaluation.bindings.has(frame.variable));
  const known = (step: Expr): string | undefined => {
    const value = step.kind === 'literal' || isBound ? evaluation.of(step) : Symbol();
    return isMissing(value) ? undefined : encodeStep(checkKey(value));
  };
  return steps.map(known);
}

export const idOf = (steps: readonly (string | undefined)[]): string => steps.map((step) => step ?? '*').join('/');

export function duplicateKey(id: string): TrivetError {
  const fix = 'Give each item a key of its own.';
  return new TrivetError('duplicate-id', 'Two items of a list have the same key.', { fix, id, source: undefined });
}
